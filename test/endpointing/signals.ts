import { randomStreams } from '../../src/clock/random.ts';
import { fromMs } from '../../src/clock/samples.ts';
import type { VadEvent } from '../../src/contracts/parts.ts';
import { energyVad } from '../../src/endpointing/energy-vad.ts';
import { applyGain, clampSample, rmsDbfs } from '../../src/pcm/levels.ts';
import { speak } from '../../src/tts-fake/voice.ts';

export const silence = (ms: number) => new Int16Array(fromMs(ms));

export const voice = (text: string, name = 'rms', rate = 1) => speak([text], { voice: name, rate }).pcm;

export const atLevel = (pcm: Int16Array, dbfs: number) => applyGain(pcm, dbfs - rmsDbfs(pcm));

/** Pink noise is by Voss's method: each octave holds a random value twice as long as the one above. */
export function noise(kind: 'white' | 'pink', length: number, dbfs: number, seed = 0): Int16Array {
  const random = randomStreams(seed, 'vad')(kind);
  const octaves = new Float64Array(kind === 'pink' ? 10 : 1);
  const pcm = Int16Array.from({ length }, (_, i) => {
    for (let k = 0; k < octaves.length && i % 2 ** k === 0; k++) octaves[k] = random() - 0.5;
    return 4000 * octaves.reduce((sum, value) => sum + value);
  });
  return atLevel(pcm, dbfs);
}

export const mix = (a: Int16Array, b: Int16Array) => a.map((sample, i) => clampSample(sample + (b[i] ?? 0)));

/** The stretches of speech in ms. One that never stops ends at Infinity. */
export function stretchesOf(events: readonly VadEvent[]): [start: number, end: number][] {
  return events.flatMap(({ kind, at }, i) =>
    kind === 'speech_started' ? [[at / 16, (events[i + 1]?.at ?? Infinity) / 16] as [number, number]] : [],
  );
}

export function findSpeech(pcm: Int16Array, chunk = 320) {
  const events: VadEvent[] = [];
  const stream = energyVad.open((event) => events.push(event));
  for (let at = 0; at < pcm.length; at += chunk) stream.push(pcm.subarray(at, at + chunk));
  return stretchesOf(events);
}
