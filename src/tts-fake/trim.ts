import { fromMs, type Samples } from '../clock/samples.ts';
import { rmsDbfs } from '../pcm/levels.ts';

const VOICED_DBFS = -45;
const WINDOW = fromMs(5);
const STEP = fromMs(1);
const FADE = fromMs(2);

/**
 * Cuts the quiet ends off a stretch and fades the cuts. The first and last samples kept are never
 * zero, so that a pause beside them has exactly the length that was asked for.
 */
export function trimToVoiced(pcm: Int16Array): { pcm: Int16Array; offset: Samples } {
  const quietAt = (at: Samples): boolean => rmsDbfs(pcm.subarray(at, at + WINDOW)) < VOICED_DBFS;
  let start = 0;
  let end = pcm.length;
  while (start + WINDOW <= end && quietAt(start)) start += STEP;
  if (start + WINDOW > end) return { pcm: new Int16Array(0), offset: 0 };
  while (end - STEP - WINDOW >= start && quietAt(end - WINDOW)) end -= STEP;

  const kept = pcm.slice(start, end);
  for (let i = 0; i < FADE; i++) {
    kept[i]! *= (i + 1) / FADE;
    kept[kept.length - 1 - i]! *= (i + 1) / FADE;
  }
  const first = kept.findIndex((sample) => sample !== 0);
  return {
    pcm: kept.subarray(first, kept.findLastIndex((sample) => sample !== 0) + 1),
    offset: start + first,
  };
}
