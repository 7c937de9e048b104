import { fromMs, type Samples } from '../clock/samples.ts';
import type { Vendor } from '../scenario/schema/stt.ts';

/** End of speech to final transcript in ms: median, p95 and p99, from pipecat-ai/stt-benchmark. */
const PUBLISHED: Record<Vendor, readonly [number, number, number]> = {
  deepgram: [247, 298, 326],
  assemblyai: [256, 362, 417],
  speechmatics: [495, 676, 736],
  openai: [637, 965, 1655],
  google: [878, 1155, 1570],
  azure: [1016, 1345, 1791],
  aws: [1136, 1527, 1897],
};

const logit = (p: number) => Math.log(p / (1 - p));

/**
 * The latency at a quantile. Its logarithm is linear in the quantile's logit between the published
 * points and beyond them, which gives a log-logistic body with a tail of its own.
 */
export function vendorLatency(vendor: Vendor, quantile: number): Samples {
  const [median, p95, p99] = PUBLISHED[vendor];
  const x = logit(Math.min(0.999, Math.max(0.01, quantile)));
  if (x <= logit(0.95)) return fromMs(median * (p95 / median) ** (x / logit(0.95)));
  return fromMs(p95 * (p99 / p95) ** ((x - logit(0.95)) / (logit(0.99) - logit(0.95))));
}
