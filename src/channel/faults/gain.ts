import { clampSample, FULL_SCALE, gainFromDb } from '../../pcm/levels.ts';
import type { Fault } from '../fault.ts';

/** Gain, then clipping at `clip_db` or at full scale. */
export const gain: Fault = ({ gain_db = 0, clip_db = 0 }, context) => {
  if (gain_db === 0 && clip_db === 0) return undefined;
  context.blame('noise');
  const factor = gainFromDb(gain_db);
  const limit = FULL_SCALE * gainFromDb(clip_db);
  return {
    apply(parcel) {
      const before = parcel.pcm;
      const pcm = new Int16Array(before.length);
      for (let i = 0; i < pcm.length; i++) {
        pcm[i] = clampSample(Math.max(-limit, Math.min(limit, before[i]! * factor)));
      }
      parcel.pcm = pcm;
    },
  };
};
