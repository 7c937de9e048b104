import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import type { Fault } from '../fault.ts';

/** Gilbert's model: the line is either good or losing everything. Without `burst`, losses are independent. */
export const loss: Fault = ({ loss: { rate = 0, burst } = {} }, context) => {
  if (rate === 0) return undefined;
  const random = context.random();
  const independent = burst === undefined || rate === 1;
  const afterLoss = independent ? rate : 1 - 1 / burst;
  const afterArrival = independent ? rate : rate / (burst * (1 - rate));
  let chance = rate;
  return {
    apply(parcel) {
      const lost = random() < chance;
      chance = lost ? afterLoss : afterArrival;
      if (!lost || parcel.fate === 'dropped') return;
      parcel.fate = 'lost';
      if (!parcel.quiet) context.blame('loss', { start: parcel.sent - FRAME_SAMPLES, end: parcel.sent });
    },
  };
};
