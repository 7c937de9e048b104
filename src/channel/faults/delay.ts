import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import type { Fault } from '../fault.ts';

/** Packets wait for whole frames. What is left of the delay shifts the audio inside them. */
export const delay: Fault = ({ delay: asked }) => {
  if (!asked) return undefined;
  const shift = asked % FRAME_SAMPLES;
  let previous: { pcm: Int16Array; sent: number } | undefined;
  return {
    delay: asked,
    apply(parcel) {
      parcel.due += asked - shift;
      if (shift === 0) return;
      const pcm = new Int16Array(FRAME_SAMPLES);
      if (previous?.sent === parcel.sent - FRAME_SAMPLES) pcm.set(previous.pcm.subarray(-shift));
      pcm.set(parcel.pcm.subarray(0, -shift), shift);
      previous = { pcm: parcel.pcm, sent: parcel.sent };
      parcel.pcm = pcm;
    },
  };
};
