import { infraError } from '../errors/errors.ts';
import { RATE_HZ } from '../pcm/frames.ts';
import { loadWebAudio } from '../pcm/web-audio.ts';

/** A Web Audio biquad. `gain` is in dB, and so is `Q` for a low-pass or a high-pass. */
export interface Filter {
  readonly type: 'lowpass' | 'highpass' | 'peaking';
  readonly frequency: number;
  readonly Q?: number;
  readonly gain?: number;
}

/** Renders the samples through a chain of filters, offline. `key` is the setting that asked for it. */
export async function renderThrough(
  samples: Float64Array,
  filters: readonly Filter[],
  key: string,
): Promise<Float64Array> {
  const { OfflineAudioContext } = await loadWebAudio((reason, installOr, cause) =>
    infraError(`${key} needs Web Audio, which did not load (${reason}): ${installOr}set ${key}: none`, cause),
  );
  const context = new OfflineAudioContext(1, samples.length, RATE_HZ);
  const buffer = context.createBuffer(1, samples.length, RATE_HZ);
  buffer.copyToChannel(Float32Array.from(samples), 0);
  const source = context.createBufferSource();
  source.buffer = buffer;
  const nodes = filters.map(({ type, frequency, Q = 1, gain = 0 }) => {
    const node = context.createBiquadFilter();
    node.type = type;
    node.frequency.value = frequency;
    node.Q.value = Q;
    node.gain.value = gain;
    return node;
  });
  for (const [index, node] of [source, ...nodes].entries()) node.connect(nodes[index] ?? context.destination);
  source.start();
  const rendered = new Float32Array(samples.length);
  (await context.startRendering()).copyFromChannel(rendered, 0);
  return Float64Array.from(rendered);
}
