import { FRAME_SAMPLES, RATE_HZ } from '../../pcm/frames.ts';
import { Resampler } from '../../pcm/resample.ts';
import type { Fault, Parcel } from '../fault.ts';
import { HalfBand } from '../half-band.ts';

/** The audio really is at one rate, and the far end is told another. */
export const mislabel: Fault = ({ mislabel: rates }, context) => {
  if (!rates) return undefined;
  context.blame('rate');
  const convert = converterTo(rates.actual_hz);
  return {
    apply(parcel) {
      parcel.pcm = convert(parcel);
      parcel.actualHz = rates.actual_hz;
      parcel.labelHz = rates.label_hz;
    },
  };
};

function converterTo(rateHz: number): (parcel: Parcel) => Int16Array {
  if (rateHz === RATE_HZ / 2) {
    const filter = new HalfBand(FRAME_SAMPLES / 2);
    return (parcel) => parcel.narrowband ?? filter.halve(parcel.pcm);
  }
  const resampler = new Resampler(RATE_HZ, rateHz);
  // Filling the filter first makes every packet whole.
  resampler.push(new Int16Array(resampler.lookAheadSamples));
  return (parcel) => resampler.push(parcel.pcm);
}
