import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { decodeMulaw, encodeMulaw } from '../../pcm/g711.ts';
import { isMapping } from '../../scenario/merge.ts';
import { readJson } from '../agent-socket.ts';

export const PHONE_RATE_HZ = 8000;
/** 20 ms. */
export const PHONE_FRAME_SAMPLES = 160;

const envelope = z.looseObject({ event: z.string() });
const media = z.object({ media: z.object({ payload: z.base64() }) });
const mark = z.object({ mark: z.object({ name: z.string() }) });

export type FromAgent =
  | { readonly event: 'media'; readonly pcm: Int16Array }
  | { readonly event: 'mark' | 'unknown'; readonly name: string }
  | { readonly event: 'clear' }
  /** Twilio drops it, with warning 31951, and the call goes on. */
  | { readonly event: 'discarded'; readonly why: string };

/** The one field that each message has in its body. */
const BODY_FIELDS: Record<string, string> = { media: 'payload', mark: 'name' };

function sid(prefix: string): string {
  return prefix + randomBytes(16).toString('hex');
}

/** Writes and reads the messages of one bidirectional Media Stream, as Twilio's side of it. */
export class MediaStream {
  readonly #streamSid = sid('MZ');
  readonly callSid = sid('CA');
  readonly #ids = { accountSid: sid('AC'), callSid: this.callSid };
  #messageCount = 0;
  #chunkCount = 0;

  connected(): string {
    return JSON.stringify({ event: 'connected', protocol: 'Call', version: '1.0.0' });
  }

  start(customParameters: Readonly<Record<string, string>>): string {
    const mediaFormat = { encoding: 'audio/x-mulaw', sampleRate: PHONE_RATE_HZ, channels: 1 };
    return this.#write('start', {
      ...this.#ids,
      streamSid: this.#streamSid,
      tracks: ['inbound'],
      mediaFormat,
      customParameters,
    });
  }

  /** `timestampMs` counts from the start of the stream. */
  media(pcm: Int16Array, timestampMs: number): string {
    const payload = Buffer.from(encodeMulaw(pcm)).toString('base64');
    return this.#write('media', {
      track: 'inbound',
      chunk: String(++this.#chunkCount),
      timestamp: String(timestampMs),
      payload,
    });
  }

  dtmf(digit: string): string {
    return this.#write('dtmf', { track: 'inbound_track', digit });
  }

  mark(name: string): string {
    return this.#write('mark', { name });
  }

  stop(): string {
    return this.#write('stop', this.#ids);
  }

  /** Throws what is wrong with a message that cannot be read. `onUnknownField` is for Twilio's warning 31951. */
  read(text: string, onUnknownField: (name: string) => void): FromAgent {
    const { event, streamSid, ...rest } = readJson(text, envelope);
    if (event !== 'media' && event !== 'mark' && event !== 'clear') return { event: 'unknown', name: event };
    if (streamSid !== this.#streamSid)
      return { event: 'discarded', why: `its ${event} does not carry the streamSid of the start message` };
    const { [event]: body, ...others } = rest;
    for (const name of Object.keys(others)) onUnknownField(name);
    for (const name of Object.keys(isMapping(body) ? body : {}))
      if (name !== BODY_FIELDS[event]) onUnknownField(`${event}.${name}`);
    if (event === 'clear') return { event };
    if (event === 'mark') return { event, name: readJson(text, mark).mark.name };
    return { event, pcm: decodeMulaw(Buffer.from(readJson(text, media).media.payload, 'base64')) };
  }

  #write(event: string, body: object): string {
    return JSON.stringify({
      event,
      sequenceNumber: String(++this.#messageCount),
      streamSid: this.#streamSid,
      [event]: body,
    });
  }
}
