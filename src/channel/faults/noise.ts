import { fromMs } from '../../clock/samples.ts';
import { configError } from '../../errors/errors.ts';
import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import { clampSample } from '../../pcm/levels.ts';
import type { Fault, FaultContext } from '../fault.ts';
import { NOISE_KINDS } from '../noise-kinds.ts';
import { activeSpeechPower, steadyBandEnergy } from '../speech-band.ts';

/** Noise is a loop, so its level is measured once and exactly. This one holds whole cycles of mains hum. */
const LOOP = fromMs(8000);
const SEAM = FRAME_SAMPLES;
const MAX_FILE = fromMs(120_000);

export const noise: Fault = async ({ noise: asked }, context) => {
  if (!asked || asked === 'none') return undefined;
  context.blame('noise');
  const random = context.random();
  const loop = looped(
    asked.file
      ? await recorded(asked.file, context)
      : NOISE_KINDS[asked.kind ?? 'white'](LOOP + SEAM, random),
  );
  const wantedPower = activeSpeechPower(context.speech()) / 10 ** ((asked.snr_db ?? 20) / 10);
  const gain = Math.sqrt((wantedPower * loop.length) / steadyBandEnergy(loop));
  let at = Math.floor(random() * loop.length);
  return {
    apply(parcel) {
      const clean = parcel.pcm;
      const pcm = new Int16Array(clean.length);
      let from = at;
      for (let i = 0; i < pcm.length; i++) {
        pcm[i] = clampSample(clean[i]! + gain * loop[from]!);
        if (++from === loop.length) from = 0;
      }
      at = from;
      parcel.pcm = pcm;
    },
  };
};

async function recorded(file: string, context: FaultContext): Promise<Float64Array> {
  const wave = new Float64Array((await context.readFile(file)).subarray(0, MAX_FILE));
  const refuse = (fault: string) =>
    configError(`${context.key}.file ${file} ${fault}: give a recording of noise`);
  if (wave.length < fromMs(100)) throw refuse('is shorter than 100ms');
  if (steadyBandEnergy(wave) < 0.1 * wave.length) throw refuse('is silent between 300 and 3400 Hz');
  return wave;
}

/** Fades the end into the start, so that the loop does not click. */
function looped(wave: Float64Array): Float64Array {
  const length = wave.length - SEAM;
  for (let i = 0; i < SEAM; i++) wave[i] = (i * wave[i]! + (SEAM - i) * wave[length + i]!) / SEAM;
  return wave.subarray(0, length);
}
