import type { Random } from '../../clock/random.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import { Resonator } from '../../pcm/resonator.ts';

interface Knock {
  readonly at: Samples;
  readonly hz: number;
  /** How long it takes to fall by 8.7 dB. */
  readonly decay: Samples;
  readonly force: number;
}

/** Adds a burst of noise that rings around one frequency. */
function strike(wave: Float64Array, { at, hz, decay, force }: Knock, random: Random): void {
  const body = new Resonator(hz, hz / 2);
  const end = Math.min(wave.length, at + 8 * decay);
  for (let i = at; i < end; i++)
    wave[i]! += body.next(force * (2 * random() - 1) * Math.exp((at - i) / decay));
}

/** One slam, its latch, and the room dying away. */
export function door(length: Samples, random: Random): Float64Array {
  const wave = new Float64Array(length);
  strike(wave, { at: 0, hz: 110, decay: fromMs(70), force: 4 }, random);
  strike(wave, { at: 0, hz: 700, decay: Math.round(length / 6), force: 1 }, random);
  strike(wave, { at: fromMs(35), hz: 2800, decay: fromMs(6), force: 0.7 }, random);
  return wave;
}

/** About seven keys a second, each with a click down and a softer one up. */
export function typing(length: Samples, random: Random): Float64Array {
  const wave = new Float64Array(length);
  for (let at = 0; at < length; at += fromMs(80 + 220 * random() ** 2)) {
    const hz = 1800 + 1500 * random();
    const force = 0.5 + 0.5 * random();
    strike(wave, { at, hz, decay: fromMs(4), force }, random);
    strike(wave, { at, hz: 350, decay: fromMs(8), force }, random);
    strike(wave, { at: at + fromMs(55), hz: hz * 1.2, decay: fromMs(3), force: force / 3 }, random);
  }
  return wave;
}
