import type { Random } from '../../clock/random.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { Resonator } from '../../pcm/resonator.ts';

/** A run of like pushes of breath. Each function takes how far a push has got, from 0 to 1. */
interface Gesture {
  readonly pushMs: number;
  readonly formantsHz: readonly number[];
  /** How much the pitch wanders from one period to the next. */
  readonly roughness: number;
  pitchHz(progress: number): number;
  /** The share of voice, the rest being breath. */
  voicing(progress: number): number;
  loudness(progress: number): number;
}

/** Glottal pulses and breath, through the resonances of a mouth. */
function perform(gesture: Gesture) {
  return (length: Samples, random: Random): Float64Array => {
    const wave = new Float64Array(length);
    const pushLength = length / Math.max(1, Math.round(length / fromMs(gesture.pushMs)));
    const size = 0.94 + 0.12 * random();
    const formants = gesture.formantsHz.map((hz, index) => new Resonator(hz * size, 110 + 50 * index));
    let untilPulse = 0;
    for (let i = 0; i < length; i++) {
      const progress = (i % pushLength) / pushLength;
      const tiring = 1 - (0.2 * i) / length;
      const voicing = gesture.voicing(progress);
      let source = (1 - voicing) * (2 * random() - 1);
      if (--untilPulse <= 0) {
        const pitchHz = gesture.pitchHz(progress) * size * tiring;
        untilPulse += (RATE_HZ / pitchHz) * (1 + gesture.roughness * (random() - 0.5));
        source += 7 * voicing;
      }
      source *= gesture.loudness(progress) * tiring;
      for (let k = 0; k < formants.length; k++) wave[i]! += formants[k]!.next(source) / (-2) ** k;
    }
    return wave;
  };
}

/** A burst of air and then voice. It never falls silent, so a VAD takes it for one stretch. */
export const cough = perform({
  pushMs: 400,
  formantsHz: [620, 1250, 2500],
  roughness: 0.06,
  pitchHz: (progress) => 210 - 80 * progress,
  voicing: (progress) => Math.min(0.9, 0.2 + 4 * progress),
  loudness: (progress) => Math.min(1, 40 * progress + 0.2) * (0.3 + 0.7 * Math.exp(-4 * progress)),
});

export const throatClearing = perform({
  pushMs: 300,
  formantsHz: [420, 1100, 2300],
  roughness: 0.35,
  pitchHz: (progress) => 95 + 25 * progress,
  voicing: () => 0.7,
  loudness: (progress) => 0.15 + Math.sin(Math.PI * progress),
});

export const laugh = perform({
  pushMs: 200,
  formantsHz: [780, 1300, 2600],
  roughness: 0.03,
  pitchHz: (progress) => 290 - 70 * progress,
  voicing: (progress) => (progress < 0.3 ? 0 : 0.9),
  loudness: (progress) => (progress < 0.3 ? 0.25 : Math.sin((Math.PI * (progress - 0.2)) / 0.82)),
});
