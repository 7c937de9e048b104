import { z } from 'zod';
import { readJson } from '../agent-socket.ts';
import { audioFrame, type Frame, messageFrame, readFrame } from './frames.ts';
import { CLIENT_READY, rtviMessage } from './rtvi.ts';

/** How a bot's serializer writes audio and RTVI on its socket. */
export interface Wire {
  /** Set on the bot's address. */
  readonly query?: Readonly<Record<string, string>>;
  readonly opening: readonly object[];
  message(message: object): string | Uint8Array;
  audio(bytes: Uint8Array, rateHz: number): string | Uint8Array;
  /** Throws what is wrong with a message. */
  read(bytes: Buffer, isBinary: boolean): Frame;
}

export const protobufWire: Wire = {
  opening: [CLIENT_READY],
  message: messageFrame,
  audio: audioFrame,
  read(bytes, isBinary) {
    if (isBinary) return readFrame(bytes);
    throw new Error('it is text, and frames are binary: give the transport a ProtobufFrameSerializer');
  },
};

const typed = z.object({ type: z.string() });
const botAudio = z.object({ data: z.object({ audio: z.base64(), sampleRate: z.number() }) });

/** Pipecat's `eval` transport: RTVI alone, as JSON. */
export const evalWire: Wire = {
  // Before Pipecat 1.13 the flag is read from here, and since then from the first message.
  query: { capture_bot_audio: 'true' },
  opening: [
    rtviMessage('client-message', { t: 'eval-connect', d: { capture_bot_audio: true } }),
    rtviMessage('client-message', {
      t: 'eval-configure',
      d: { function_call_report_level: { '*': 'full' } },
    }),
    CLIENT_READY,
  ],
  message: (message) => JSON.stringify(message),
  audio(bytes, sampleRate) {
    const base64Audio = Buffer.from(bytes).toString('base64');
    return JSON.stringify(rtviMessage('raw-audio', { base64Audio, sampleRate, numChannels: 1 }));
  },
  read(bytes, isBinary) {
    if (isBinary)
      throw new Error('it is binary, and the eval transport carries JSON: try --transport pipecat');
    const json = bytes.toString();
    const { type } = readJson(json, typed);
    if (type === 'bot-interrupted') return { kind: 'interruption' };
    if (type !== 'eval-bot-audio') return { kind: 'message', json };
    const { audio, sampleRate: rateHz } = readJson(json, botAudio).data;
    return { kind: 'audio', bytes: Buffer.from(audio, 'base64'), rateHz, channels: 1 };
  },
};
