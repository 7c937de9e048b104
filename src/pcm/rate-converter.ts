import { concat } from './frames.ts';
import { Resampler } from './resample.ts';

/** Brings a stream to one rate, though its own may change. The frameworks' resamplers dither, so they never see it. */
export function rateConverter(toHz: number): (pcm: Int16Array, rateHz: number) => Int16Array {
  let fromHz = toHz;
  let resampler = new Resampler(toHz, toHz);
  return (pcm, rateHz) => {
    if (rateHz === fromHz) return resampler.push(pcm);
    const tail = resampler.flush();
    fromHz = rateHz;
    resampler = new Resampler(rateHz, toHz);
    return concat([tail, resampler.push(pcm)]);
  };
}
