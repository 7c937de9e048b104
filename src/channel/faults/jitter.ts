import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import type { Fault } from '../fault.ts';

/** Each packet is held back by anything up to `jitter`, to the nearest frame. Those behind it wait. */
export const jitter: Fault = ({ jitter: most }, context) => {
  if (!most) return undefined;
  const random = context.random();
  return {
    apply(parcel) {
      parcel.due += FRAME_SAMPLES * Math.round((random() * most) / FRAME_SAMPLES);
    },
  };
};
