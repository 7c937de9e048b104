import { execFileSync } from 'node:child_process';
import { randomStreams } from '../../src/clock/random.ts';
import type { Utterance } from '../../src/contracts/speech.ts';
import { concat, fromBytes, toBytes } from '../../src/pcm/frames.ts';
import { decodeMulaw, encodeMulaw } from '../../src/pcm/g711.ts';
import { clampSample } from '../../src/pcm/levels.ts';
import { resample } from '../../src/pcm/resample.ts';
import { PowerSpectrum } from '../../src/pcm/spectrum.ts';
import { Listener, type WordVerdict } from '../../src/listening/listener.ts';

export const SENTENCES = [
  'Hi, I would like a refund for the order that I placed on Tuesday.',
  'My number is four one five two two seven nine eight six three.',
  'Could you move the appointment to half past three in the afternoon?',
  'It is a blue jacket with a broken zip, and it does not fit.',
  'Please send the receipt to my office as soon as you can.',
  'She said that the fee was fifteen dollars, not fifty.',
  'Five five five, five five five.',
  'No, that is all, thank you.',
  'Yes.',
  'No.',
  'Six.',
  'Okay.',
];

export const ms = (milliseconds: number): number => Math.round(milliseconds * 16);
export const silence = (milliseconds: number): Int16Array => new Int16Array(ms(milliseconds));

/** A verdict, and how much of the stream had been pushed when it came. */
export type Given = WordVerdict & { at: number };

export function feed(listener: Listener, pcm: Int16Array, chunk = 320): Given[] {
  const given: Given[] = [];
  for (let from = 0; from < pcm.length; from += chunk) {
    const at = Math.min(pcm.length, from + chunk);
    for (const verdict of listener.push(pcm.subarray(from, at))) given.push({ ...verdict, at });
  }
  return given;
}

/** Expects the utterances under their indexes, pushes the stream, and forgets them. */
export function listen(utterances: readonly Utterance[], stream: Int16Array, chunk = 320): Given[] {
  const listener = new Listener();
  for (const [id, utterance] of utterances.entries()) listener.expect(id, utterance);
  const given = feed(listener, stream, chunk);
  const last = [...listener.flush(), ...utterances.flatMap((_, id) => listener.forget(id))];
  return [...given, ...last.map((verdict) => ({ ...verdict, at: Infinity }))];
}

export function heardIndexes(verdicts: readonly WordVerdict[], id = 0): number[] {
  return verdicts.filter((verdict) => verdict.heard && verdict.id === id).map((verdict) => verdict.index);
}

/** Puts silence around the audio: `LEAD` is deliberately not a whole number of frames. */
export const LEAD = 4877;
export const padded = (pcm: Int16Array): Int16Array => concat([new Int16Array(LEAD), pcm, silence(700)]);

export function mix(pcm: Int16Array, other: ArrayLike<number>, gain: number): Int16Array {
  return pcm.map((sample, i) => clampSample(sample + gain * (other[i] ?? 0)));
}

export function whiteNoise(samples: number, name = 'noise'): Float64Array {
  const random = randomStreams(1, String(samples))(name);
  return new Float64Array(samples).map(() => random() + random() + random() - 1.5);
}

/** Adds white noise. The ratio is taken from 300 to 3400 Hz, over the blocks within 30 dB of the loudest. */
export function noisy(pcm: Int16Array, snrDb: number): Int16Array {
  const noise = whiteNoise(pcm.length);
  return mix(pcm, noise, Math.sqrt(bandPower(pcm) / bandPower(noise) / 10 ** (snrDb / 10)));
}

function bandPower(signal: Int16Array | Float64Array): number {
  const spectrum = new PowerSpectrum(512);
  const powers: number[] = [];
  for (let at = 0; at + 512 <= signal.length; at += 512) {
    const bins = spectrum.of(Float64Array.from(signal.subarray(at, at + 512))).subarray(10, 109);
    powers.push(bins.reduce((sum, power) => sum + power));
  }
  const floor = Math.max(...powers) / 1000;
  const active = powers.filter((power) => power > floor);
  return active.reduce((sum, power) => sum + power) / active.length;
}

export function mulaw(pcm: Int16Array): Int16Array {
  return resample(decodeMulaw(encodeMulaw(resample(pcm, 16_000, 8000))), 8000, 16_000);
}

export function clipped(pcm: Int16Array, shareOfPeak: number): Int16Array {
  const limit = shareOfPeak * pcm.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  return pcm.map((sample) => Math.max(-limit, Math.min(limit, sample)));
}

const run = (program: string, options: string, input: Uint8Array): Buffer =>
  execFileSync(program, options.split(' '), { input, maxBuffer: 1 << 28 });

export function sox(pcm: Int16Array, effects: string): Int16Array {
  return fromBytes(run('sox', `-V1 -R -t s16 -r 16000 -c 1 - -t s16 -c 1 - ${effects}`, toBytes(pcm)));
}

export function opus(pcm: Int16Array, kbps: number): Int16Array {
  const raw = '-f s16le -ar 16000 -ac 1';
  const ogg = run(
    'ffmpeg',
    `-v error ${raw} -i - -c:a libopus -application voip -b:a ${kbps}k -f ogg -`,
    toBytes(pcm),
  );
  return fromBytes(run('ffmpeg', `-v error -i - ${raw} -`, ogg));
}

/** A line that keeps the samples and one that does not, since the listener treats them differently. */
export const BOTH_PATHS: [string, (pcm: Int16Array) => Int16Array][] = [
  ['a clean line', (pcm) => pcm],
  ['a line with hiss', (pcm) => mix(pcm, whiteNoise(pcm.length), 200)],
];
