import type { Random } from '../../clock/random.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';

/** Each voice keeps its sentences, so that the voice's cache has them after the first call. */
const REMARKS = [
  { voice: 'awb', text: 'Has anybody seen where the blue folder went' },
  { voice: 'kal16', text: 'It was lying by the window earlier this morning' },
  { voice: 'awb', text: 'We should leave before the traffic gets any worse' },
  { voice: 'kal16', text: 'Let me finish my coffee and find my coat' },
];

/** The next speaker comes in this long before the last has finished. */
const OVERLAP = fromMs(150);

/** Two other people in the room. The recogniser is never primed with what they say. */
export function talk(
  length: Samples,
  random: Random,
  speak: (text: string, voice: string) => Int16Array,
): Float64Array {
  const wave = new Float64Array(length);
  const spoken: Int16Array[] = [];
  for (let at = 0, turn = Math.floor(random() * REMARKS.length); at < length; turn++) {
    const index = turn % REMARKS.length;
    const { text, voice } = REMARKS[index]!;
    const pcm = (spoken[index] ??= speak(text, voice));
    for (let i = 0; i < pcm.length && at + i < length; i++) wave[at + i]! += pcm[i]!;
    at += Math.max(OVERLAP, pcm.length - OVERLAP);
  }
  return wave;
}
