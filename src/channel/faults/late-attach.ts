import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import type { Fault } from '../fault.ts';

/** The far end subscribes late: no packets at all until then. */
export const lateAttach: Fault = ({ late_attach: wait }, context) => {
  if (!wait) return undefined;
  let blamed = false;
  return {
    blocks: (at) => at <= context.opened() + wait,
    apply(parcel) {
      const start = context.opened();
      if (!blamed) context.blame('clipped', { start, end: start + wait });
      blamed = true;
      const missed = start + wait - (parcel.sent - FRAME_SAMPLES);
      if (missed >= FRAME_SAMPLES) parcel.fate = 'dropped';
      else if (missed > 0) parcel.pcm = parcel.pcm.slice().fill(0, 0, missed);
    },
  };
};
