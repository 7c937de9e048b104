import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { parseMessage } from '../messages.ts';
import type { StreamProtocol } from '../protocol.ts';
import { SpeechStream } from '../speech.ts';
import { INTERNAL_ERROR, WHAT } from './errors.ts';
import { acceptSpeak } from './speak.ts';

const NO_CONTROLS = { pronunciations_applied: 0, breaks_applied: 0, pronunciation_warnings: 0 };

const input = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Speak'), text: z.string() }),
  z.object({ type: z.literal('Configure'), speed: z.number().nullish() }),
  z.object({ type: z.enum(['Flush', 'Interrupt', 'Close']) }),
]);

/** One reply, from its first `Speak` to its `Flush`. */
interface Reply {
  readonly id: string;
  characterCount: number;
  seconds: number;
}

function metadataOf({ id, characterCount, seconds }: Reply) {
  return {
    speech_id: id,
    audio_duration_ms: Math.round(seconds * 1000),
    input_character_count: characterCount,
    billable_character_count: 0,
    controls_applied: NO_CONTROLS,
  };
}

/** Flux TTS, `/v2/speak` as a socket. */
export const fluxSpeak: StreamProtocol = (peer, query, backing) => {
  const { model, ...format } = acceptSpeak(query, 'linear16', backing);
  const send = (type: string, fields: object) => peer.send(JSON.stringify({ type, ...fields }));
  /** The reply that takes text, and the one whose audio is being sent. */
  let written: Reply | undefined;
  let spoken: Reply | undefined;
  const open = () =>
    new SpeechStream(backing, format, {
      onSpeech({ chunks, seconds }) {
        spoken!.seconds += seconds;
        for (const chunk of chunks) peer.send(chunk);
      },
      onFailure(description) {
        send('Error', { code: 'NET-0000', description });
        peer.close(INTERNAL_ERROR);
      },
    });
  let stream = open();
  send('Connected', {
    request_id: randomUUID(),
    model_name: model,
    model_version: 'audiosim',
    model_uuids: [],
  });

  const begin = (): Reply => {
    const reply = { id: randomUUID(), characterCount: 0, seconds: 0 };
    stream.afterwards(() => send('SpeechStarted', { speech_id: (spoken = reply).id }));
    return reply;
  };
  const flush = (reply: Reply) =>
    stream.endReply(() => {
      send('Flushed', { speech_id: reply.id });
      send('SpeechMetadata', metadataOf(reply));
      spoken = undefined;
    });
  const interrupt = (reply: Reply) => {
    stream.cancel();
    stream = open();
    spoken = undefined;
    const metadata = metadataOf(reply);
    send('SpeechInterrupted', { audio_played_ms: metadata.audio_duration_ms, metadata });
  };

  return {
    onMessage(bytes) {
      const message = parseMessage(bytes, input, WHAT);
      if (message.type === 'Configure')
        return send('ConfigureSuccess', { applied: { speed: message.speed } });
      if (message.type === 'Close') return stream.endReply(() => peer.close(1000));
      if (message.type === 'Speak') {
        (written ??= begin()).characterCount += message.text.length;
        stream.text += message.text;
        return stream.speakSentences();
      }
      const reply = message.type === 'Flush' ? written : (spoken ?? written);
      written = undefined;
      if (!reply)
        return send('Warning', { code: 'NO_ACTIVE_SPEECH', description: 'No speech is under way.' });
      return message.type === 'Flush' ? flush(reply) : interrupt(reply);
    },
    onRejected: (description) => send('Error', { code: 'MESSAGE-0000', description }),
    onClose: () => stream.cancel(),
  };
};
