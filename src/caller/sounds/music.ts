import type { Random } from '../../clock/random.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import { RATE_HZ } from '../../pcm/frames.ts';

const BEAT = fromMs(300);
const BEATS_PER_BAR = 4;
/** C, G, A minor and F, in MIDI note numbers. */
const CHORDS = [
  [48, 55, 64],
  [47, 55, 62],
  [45, 57, 64],
  [48, 53, 57],
];
const HARMONICS = 4;
const ATTACK = fromMs(10);

/** Held chords under a plucked tune, with no gap anywhere. */
export function music(length: Samples, random: Random): Float64Array {
  const wave = new Float64Array(length);
  for (let beat = 0; beat * BEAT < length; beat++) {
    const chord = CHORDS[Math.floor(beat / BEATS_PER_BAR) % CHORDS.length]!;
    if (beat % BEATS_PER_BAR === 0) {
      for (const note of chord) sound(wave, beat * BEAT, BEATS_PER_BAR * BEAT, note, 0.5);
    }
    sound(wave, beat * BEAT, BEAT, chord[Math.floor(random() * chord.length)]! + 24, 1);
  }
  return wave;
}

function sound(wave: Float64Array, at: Samples, length: Samples, note: number, force: number): void {
  const step = (2 * Math.PI * 440 * 2 ** ((note - 69) / 12)) / RATE_HZ;
  const held = length + ATTACK;
  for (let i = 0; i < held && at + i < wave.length; i++) {
    let sample = 0;
    for (let k = 1; k <= HARMONICS; k++) sample += Math.sin(k * step * i) / k;
    wave[at + i]! += force * sample * Math.min(i / ATTACK, 1 - (0.6 * i) / held, (held - i) / ATTACK);
  }
}
