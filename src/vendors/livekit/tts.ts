import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { toMs } from '../../clock/samples.ts';
import { agentError, messageOf } from '../../errors/errors.ts';
import { toBytes } from '../../pcm/frames.ts';
import type { StreamProtocol } from '../protocol.ts';
import { checkMessage, parseMessage, sampleRate } from '../messages.ts';
import { speechAt } from '../speech.ts';

const WHAT = "LiveKit Inference's stand-in voice";
const CHUNK_SECONDS = 0.5;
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
  let inOrder = Promise.resolve();
  let replySeconds = 0;

  const say = (text: string, rateHz: number, aligns: boolean) => {
    // Every sentence is made at once, so that `tts.latency` is paid once for a reply.
    const making = speechAt(backing.tts, text, rateHz).catch(messageOf);
    inOrder = inOrder.then(async () => {
      const speech = await making;
      if (typeof speech === 'string') return send('error', { message: speech });
      const secondsAt = (at: number) => replySeconds + toMs(at) / 1000;
      // The SDKs add the spaces between Cartesia's words, and expect them from the others.
      const space = session?.model?.startsWith('cartesia') ? '' : ' ';
      const words = speech.words.map(({ text: word, start, end }) => ({
        word: word + space,
        start: secondsAt(start),
        end: secondsAt(end),
      }));
      if (aligns) send('output_alignment', { words });
      const step = Math.round(rateHz * CHUNK_SECONDS);
      for (let at = 0; at < speech.pcm.length; at += step)
        send('output_audio', {
          audio: Buffer.from(toBytes(speech.pcm.subarray(at, at + step))).toString('base64'),
        });
      replySeconds += speech.pcm.length / rateHz;
    });
  };

  const onMessage = (bytes: Buffer) => {
    const message = parseMessage(bytes, envelope, WHAT);
    if (message.type === 'session.create') {
      session = checkMessage(message, create, WHAT);
      send('session.created');
    } else if (message.type === 'input_transcript') {
      if (!session) throw agentError(`the agent sent ${WHAT} text before session.create`);
      const { transcript, generation_config: config, extra: now } = checkMessage(message, input, WHAT);
      const { model, voice, language } = { ...session, ...config };
      const options = { ...session.extra, ...now };
      backing.onCalled({ part: 'tts', model, voice, language, options });
      const aligns = ALIGNMENT_KEYS.some((key) => options[key]);
      say(transcript, session.sample_rate, aligns);
    } else if (message.type === 'session.flush') {
      inOrder = inOrder.then(() => {
        replySeconds = 0;
        send('done');
      });
    } else if (message.type === 'session.close') {
      send('session.closed');
      peer.close(1000);
    }
  };
  return { onMessage };
};
