import { fromMs } from '../clock/samples.ts';
import type { Voice } from '../contracts/parts.ts';
import { concat, RATE_HZ } from '../pcm/frames.ts';
import { resample } from '../pcm/resample.ts';

/** Vendors end on silence, and agents count on it: their resamplers and chunkers hold back the last samples. */
const TAIL = fromMs(120);

export async function speechAt(voice: Voice, text: string, rateHz: number) {
  const { pcm, words } = await voice.say(text.trim());
  return { pcm: resample(concat([pcm, new Int16Array(TAIL)]), RATE_HZ, rateHz), words };
}
