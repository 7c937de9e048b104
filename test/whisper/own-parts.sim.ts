import { defineAgent } from 'audiosim';

/** Its recogniser writes down that there was sound, and its voice is a tone. */
export default defineAgent(({ line, vad, emit }) => {
  const listening = vad.open(({ kind }) => {
    if (kind !== 'speech_stopped') return;
    emit({ event: 'transcript_final', role: 'user', transcript: 'yellow' });
    emit({ event: 'transcript_final', role: 'agent', transcript: 'Beep' });
    line.send({
      kind: 'audio',
      rateHz: 16_000,
      pcm: Int16Array.from({ length: 4000 }, (_, i) => 8000 * Math.sin(i / 5)),
    });
  });
  line.onPacket((packet) => packet.kind === 'audio' && listening.push(packet.pcm));
});
