import { toMs } from '../clock/samples.ts';
import type { RecogniserEvent } from '../contracts/parts.ts';
import { configError } from '../errors/errors.ts';
import { fromBytes } from '../pcm/frames.ts';
import { decodeAlaw, decodeMulaw } from '../pcm/g711.ts';
import { splitWords } from '../text/words.ts';

/** The recogniser gives no confidence of its own. This one is as high as a vendor's usually is. */
export const CONFIDENCE = 0.99;

const LINEAR = { sampleBytes: 2, decode: fromBytes };
const MULAW = { sampleBytes: 1, decode: decodeMulaw };
const ENCODINGS = new Map([
  ['linear16', LINEAR],
  ['pcm_s16le', LINEAR],
  ['mulaw', MULAW],
  ['pcm_mulaw', MULAW],
  ['alaw', { sampleBytes: 1, decode: decodeAlaw }],
]);

/** Reads the first channel of a stream of raw audio, however it is cut into messages. */
export function audioReader(encoding: string | undefined, channels: number): (bytes: Buffer) => Int16Array {
  const format = ENCODINGS.get(encoding ?? '');
  if (!format) {
    throw configError(
      `the stand-in recogniser takes raw 16-bit, mu-law or A-law audio, and the agent sends ${encoding ?? 'a container'}: ` +
        'change its encoding, or write stt: own',
    );
  }
  let rest = Buffer.alloc(0);
  return (bytes) => {
    const all = Buffer.concat([rest, bytes]);
    const whole = all.length - (all.length % (format.sampleBytes * channels));
    rest = all.subarray(whole);
    const pcm = format.decode(all.subarray(0, whole));
    return channels === 1 ? pcm : pcm.filter((_sample, index) => index % channels === 0);
  };
}

export type Transcript = Pick<Exclude<RecogniserEvent, { kind: 'disconnected' }>, 'text' | 'start' | 'end'>;

export function joinTranscripts(parts: readonly Transcript[]): Transcript | undefined {
  const text = parts.flatMap((part) => part.text || []).join(' ');
  return parts[0] && { text, start: parts[0].start, end: parts.at(-1)!.end };
}

/** A transcript's place in seconds. The recogniser times only the whole, so its words share it evenly. */
export function timesOf(event: Transcript) {
  const texts = splitWords(event.text);
  const secondsAt = (share: number) => toMs(event.start + (event.end - event.start) * share) / 1000;
  const words = texts.map((word, index) => ({
    word,
    start: secondsAt(index / texts.length),
    end: secondsAt((index + 1) / texts.length),
    confidence: CONFIDENCE,
  }));
  return { start: secondsAt(0), duration: toMs(event.end - event.start) / 1000, words };
}
