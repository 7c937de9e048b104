import type { Random } from '../../clock/random.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import { clampSample, FULL_SCALE, gainFromDb } from '../../pcm/levels.ts';
import type { Turn } from '../../scenario/schema/turn.ts';
import { door, typing } from './knocks.ts';
import { music } from './music.ts';
import { talk } from './talk.ts';
import { cough, laugh, throatClearing } from './throat.ts';

type Sound = NonNullable<Turn['sound']>;

interface Source {
  readonly ms: number;
  /** RMS. The caller's voices speak at about −20 dBFS. */
  readonly dbfs: number;
  /** At any scale. */
  render(length: Samples, random: Random, speak: (text: string, voice: string) => Int16Array): Float64Array;
}

const SOURCES: Record<Sound['kind'], Source> = {
  cough: { ms: 800, dbfs: -20, render: cough },
  throat_clearing: { ms: 600, dbfs: -26, render: throatClearing },
  laugh: { ms: 1200, dbfs: -22, render: laugh },
  door: { ms: 400, dbfs: -24, render: door },
  typing: { ms: 2000, dbfs: -40, render: typing },
  music: { ms: 4000, dbfs: -28, render: music },
  talk: { ms: 4000, dbfs: -34, render: talk },
};

const FADE = fromMs(5);

/** A sound that holds no words of the caller's, exactly as long as asked. */
export function renderSound(
  sound: Sound,
  { random, speak }: { random: Random; speak: (text: string, voice: string) => Int16Array },
): Int16Array {
  const source = SOURCES[sound.kind];
  const wave = source.render(sound.duration ?? fromMs(source.ms), random, speak);
  let energy = 0;
  let peak = 0;
  for (const sample of wave) {
    energy += sample * sample;
    peak = Math.max(peak, Math.abs(sample));
  }
  const gain = FULL_SCALE * Math.min(gainFromDb(source.dbfs) / Math.sqrt(energy / wave.length), 0.95 / peak);
  const pcm = new Int16Array(wave.length);
  for (let i = 0; i < pcm.length; i++) {
    pcm[i] = clampSample(wave[i]! * gain * Math.min(1, (pcm.length - i) / FADE));
  }
  return pcm;
}
