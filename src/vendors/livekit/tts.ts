import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { agentError } from '../../errors/errors.ts';
import type { StreamProtocol } from '../protocol.ts';
import { checkMessage, parseMessage, sampleRate } from '../messages.ts';
import { type SpeechListener, SpeechStream } from '../speech.ts';

const WHAT = "LiveKit Inference's stand-in voice";
/** How each provider behind the gateway is asked for the times of words. */
const ALIGNMENT_KEYS = ['add_timestamps', 'sync_alignment', 'timestamp_type'];

const choices = z.object({
  model: z.string().optional(),
  voice: z.string().optional(),
  language: z.string().optional(),
});
const extra = z.record(z.string(), z.unknown()).optional();
const envelope = z.looseObject({ type: z.string() });
const create = choices.extend({ sample_rate: sampleRate, encoding: z.literal('pcm_s16le'), extra });
const input = z.object({ transcript: z.string().max(10_000), generation_config: choices.optional(), extra });

/** LiveKit Inference's `/v1/tts`. A socket serves one reply after another, each ended by a flush. */
export const inferenceTts: StreamProtocol = (peer, _query, backing) => {
  const session_id = randomUUID();
  const send = (type: string, fields?: object) => peer.send(JSON.stringify({ type, session_id, ...fields }));
  let session: z.output<typeof create> | undefined;
  let stream: SpeechStream | undefined;
  let aligns = false;

  const listener: SpeechListener = {
    onSpeech(speech, offset) {
      // The SDKs add the spaces between Cartesia's words, and expect them from the others.
      const space = session?.model?.startsWith('cartesia') ? '' : ' ';
      const words = speech.words.map(({ word, start, end }) => ({
        word: word + space,
        start: offset + start,
        end: offset + end,
      }));
      if (aligns) send('output_alignment', { words });
      for (const chunk of speech.chunks) send('output_audio', { audio: chunk.toString('base64') });
    },
    onFailure: (message) => send('error', { message }),
  };

  const onMessage = (bytes: Buffer) => {
    const message = parseMessage(bytes, envelope, WHAT);
    if (message.type === 'session.create') {
      session = checkMessage(message, create, WHAT);
      stream = new SpeechStream(backing, { codec: 'pcm', rateHz: session.sample_rate }, listener);
      send('session.created');
    } else if (message.type === 'input_transcript') {
      if (!session || !stream) throw agentError(`the agent sent ${WHAT} text before session.create`);
      const { transcript, generation_config: config, extra: now } = checkMessage(message, input, WHAT);
      const { model, voice, language } = { ...session, ...config };
      const options = { ...session.extra, ...now };
      backing.onCalled({ part: 'tts', model, voice, language, options });
      aligns = ALIGNMENT_KEYS.some((key) => options[key]);
      stream.text += transcript;
      stream.speak();
    } else if (message.type === 'session.flush') {
      stream?.endReply(() => send('done'));
    } else if (message.type === 'session.close') {
      send('session.closed');
      peer.close(1000);
    }
  };
  return { onMessage, onRejected: (message) => send('error', { message }), onClose: () => stream?.cancel() };
};
