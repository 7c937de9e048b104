import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import { Convolver } from '../convolver.ts';
import type { Fault } from '../fault.ts';
import { type Filter, renderThrough } from '../web-audio.ts';

const MICROPHONES = {
  handset: [
    { type: 'highpass', frequency: 300, Q: -3 },
    { type: 'highpass', frequency: 200, Q: -3 },
    { type: 'peaking', frequency: 2500, gain: 4 },
    { type: 'lowpass', frequency: 3400, Q: -5 },
    { type: 'lowpass', frequency: 3400, Q: 2 },
  ],
  headset: [
    { type: 'highpass', frequency: 100, Q: -3 },
    { type: 'peaking', frequency: 4000, gain: 3 },
  ],
  laptop: [
    { type: 'highpass', frequency: 220, Q: -3 },
    { type: 'peaking', frequency: 1200, Q: 2, gain: -3 },
    { type: 'peaking', frequency: 3200, Q: 2, gain: 5 },
    { type: 'lowpass', frequency: 6500, Q: -3 },
  ],
} satisfies Record<string, Filter[]>;

export const microphone: Fault = async ({ microphone: name }, context) => {
  if (!name || name === 'none') return undefined;
  context.blame('noise');
  const impulse = new Float64Array(2 * FRAME_SAMPLES).fill(1, 0, 1);
  return new Convolver(await renderThrough(impulse, MICROPHONES[name], context.key));
};
