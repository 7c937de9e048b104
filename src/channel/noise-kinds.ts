import type { Random } from '../clock/random.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import { RATE_HZ } from '../pcm/frames.ts';
import { Resonator } from '../pcm/resonator.ts';

/** Gives noise at any scale. */
type Generator = (length: Samples, random: Random) => Float64Array;

/** Gaussian, by Marsaglia's polar method. */
function white(length: Samples, random: Random): Float64Array {
  const wave = new Float64Array(length);
  for (let i = 0; i + 1 < length; ) {
    const u = 2 * random() - 1;
    const v = 2 * random() - 1;
    const square = u * u + v * v;
    if (square >= 1 || square === 0) continue;
    const scale = Math.sqrt((-2 * Math.log(square)) / square);
    wave[i++] = u * scale;
    wave[i++] = v * scale;
  }
  return wave;
}

const poleAt = (hz: number) => Math.exp((-2 * Math.PI * hz) / RATE_HZ);

/** Poles and zeros that alternate an octave apart make a slope of 3 dB an octave. */
function pink(length: Samples, random: Random): Float64Array {
  const wave = white(length, random);
  for (let hz = 50; hz < RATE_HZ / 2; hz *= 4) shelve(wave, poleAt(hz), poleAt(2 * hz));
  return wave;
}

/** Flat below 80 Hz, so that rumble which nobody hears does not use up the headroom. */
function brown(length: Samples, random: Random): Float64Array {
  const wave = white(length, random);
  shelve(wave, poleAt(80), 0);
  return wave;
}

function shelve(wave: Float64Array, pole: number, zero: number): void {
  for (let i = 0, input = 0, output = 0; i < wave.length; i++) {
    output = wave[i]! - zero * input + pole * output;
    input = wave[i]!;
    wave[i] = output;
  }
}

/** 50 Hz mains with the harmonics that make it buzz. */
function hum(length: Samples, random: Random): Float64Array {
  const cycle = new Float64Array(RATE_HZ / 50);
  for (let harmonic = 1; harmonic <= 60; harmonic++) {
    const phase = random();
    for (let i = 0; i < cycle.length; i++) {
      cycle[i]! += Math.sin(2 * Math.PI * ((harmonic * i) / cycle.length + phase)) / harmonic;
    }
  }
  const wave = new Float64Array(length);
  for (let i = 0; i < length; i++) wave[i] = cycle[i % cycle.length]!;
  return wave;
}

const TALKERS = 6;

/** Voices that each say a run of random vowels: the spectrum and rhythm of a crowd, without words. */
function babble(length: Samples, random: Random): Float64Array {
  const wave = new Float64Array(length);
  for (let talker = 0; talker < TALKERS; talker++) {
    const pitchHz = 95 + 25 * talker;
    const first = new Resonator(500, 90);
    const second = new Resonator(1500, 130);
    const third = new Resonator(2400 + 100 * talker, 200);
    for (let at = -Math.floor(fromMs(200) * random()), untilPulse = 0; at < length; ) {
      const syllable = fromMs(120 + 180 * random());
      const period = RATE_HZ / (pitchHz * (0.85 + 0.3 * random()));
      first.tune(300 + 500 * random(), 90);
      second.tune(900 + 1400 * random(), 130);
      for (let i = Math.max(0, -at); i < syllable && at + i < length; i++) {
        let pulse = 0;
        if (--untilPulse <= 0) {
          untilPulse += period * (0.95 + (0.1 * i) / syllable);
          pulse = Math.sin((Math.PI * i) / syllable);
        }
        wave[at + i]! += first.next(pulse) - 0.4 * second.next(pulse) + 0.15 * third.next(pulse);
      }
      at += syllable;
    }
  }
  return wave;
}

export const NOISE_KINDS = { white, pink, brown, hum, babble } satisfies Record<string, Generator>;
