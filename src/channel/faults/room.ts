import type { Random } from '../../clock/random.ts';
import { fromMs } from '../../clock/samples.ts';
import { configError } from '../../errors/errors.ts';
import { gainFromDb } from '../../pcm/levels.ts';
import { Convolver } from '../convolver.ts';
import type { Fault, FaultContext } from '../fault.ts';
import { NOISE_KINDS } from '../noise-kinds.ts';
import { bandEnergy } from '../speech-band.ts';
import { renderThrough } from '../web-audio.ts';

/** `decayMs` is the time to fall by 60 dB, and `directDb` how much stronger the direct sound is than the rest. */
const ROOMS = {
  car: { decayMs: 80, firstMs: 2, directDb: 6, dampedHz: 2500 },
  office: { decayMs: 400, firstMs: 6, directDb: 10, dampedHz: 4000 },
  hall: { decayMs: 1200, firstMs: 25, directDb: 6, dampedHz: 3000 },
};

const MAX_RESPONSE = fromMs(5000);

export const room: Fault = async ({ room: asked }, context) => {
  if (!asked || asked === 'none') return undefined;
  context.blame('noise');
  return new Convolver(
    typeof asked === 'string'
      ? await modelled(ROOMS[asked], context.random(), context.key)
      : await recorded(asked.file, context),
  );
};

/** The direct sound, then reflections as noise that dies away and has lost its treble. */
async function modelled(shape: (typeof ROOMS)['car'], random: Random, key: string): Promise<Float64Array> {
  const length = fromMs(shape.decayMs);
  const first = fromMs(shape.firstMs);
  const reflections = NOISE_KINDS.white(length, random).map((sample, i) =>
    i < first ? 0 : sample * gainFromDb((-60 * i) / length),
  );
  const tail = await renderThrough(reflections, [{ type: 'lowpass', frequency: shape.dampedHz, Q: -3 }], key);
  tail[0] = gainFromDb(shape.directDb) * Math.sqrt(bandEnergy(tail) / bandEnergy(Float64Array.of(1)));
  return tail;
}

/** The silence before the direct sound is cut, so that a room adds no delay. */
async function recorded(file: string, context: FaultContext): Promise<Float64Array> {
  const pcm = await context.readFile(file);
  const peak = pcm.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const response = pcm.subarray(pcm.findIndex((sample) => Math.abs(sample) >= peak / 20));
  if (peak === 0 || response.length > MAX_RESPONSE) {
    const fault = peak === 0 ? 'is silent' : 'is over the limit of 5s';
    throw configError(`${context.key}.file ${file} ${fault}: give the impulse response of a room`);
  }
  return Float64Array.from(response);
}
