import type { AudioPacket } from '../contracts/line.ts';
import { Resampler } from '../pcm/resample.ts';

/** Converts the caller's packets to a wire's one rate, from whatever rate each is labelled with. */
export function atWireRate(wireRateHz: number): (packet: AudioPacket) => Int16Array {
  let input: { rateHz: number; resampler: Resampler } | undefined;
  return ({ pcm, rateHz }) => {
    if (input?.rateHz !== rateHz) input = { rateHz, resampler: new Resampler(rateHz, wireRateHz) };
    return input.resampler.push(pcm);
  };
}
