// What the broken agents do to their audio and their tool calls. spoil.py is the same for Python.

const at = (pcm: Int16Array, share: number) => Math.floor(pcm.length * share);
const noise = (index: number) => ((Math.imul(index + 1, 0x9e3779b1) ** 2 % 8191) | 0) - 4095;

const AUDIO: Record<string, (pcm: Int16Array, earlier: Int16Array) => Int16Array> = {
  white_noise: (pcm) => pcm.map((_, index) => noise(index)),
  swapped_bytes: (pcm) => pcm.map((sample) => (sample << 8) | ((sample >> 8) & 255)),
  floats_as_integers: (pcm) => new Int16Array(Float32Array.from(pcm, (sample) => sample / 32_767.7).buffer),
  reversed: (pcm) => pcm.toReversed(),
  tone: (pcm) => pcm.map((_, index) => 6000 * Math.sin(index / 6)),
  earlier_reply: (_pcm, earlier) => earlier,
  stereo_as_mono: (pcm) => Int16Array.from({ length: 2 * pcm.length }, (_, index) => pcm[index >> 1]!),
  silence: (pcm) => new Int16Array(pcm.length),
  too_quiet: (pcm) => pcm.map((sample) => sample / 2000),
  no_start: (pcm) => pcm.slice(at(pcm, 0.4)),
  no_middle: (pcm) => pcm.slice().fill(0, at(pcm, 0.3), at(pcm, 0.6)),
  no_end: (pcm) => pcm.slice(0, at(pcm, 0.6)),
  noise_in_middle: (pcm) =>
    pcm.map((sample, index) => (index > at(pcm, 0.3) && index < at(pcm, 0.7) ? noise(index) : sample)),
  choppy: (pcm) => pcm.map((sample, index) => (index % 3200 < 640 ? sample : 0)),
  long_gap: (pcm) =>
    Int16Array.from([
      ...pcm.subarray(0, at(pcm, 0.5)),
      ...new Int16Array(32_000),
      ...pcm.subarray(at(pcm, 0.5)),
    ]),
  endless: (pcm) => Int16Array.from({ length: 5 * pcm.length }, (_, index) => pcm[index % pcm.length]!),
};

const RATES_HZ: Record<string, number> = { labelled_24k: 24_000, labelled_48k: 48_000, labelled_8k: 8000 };

/** The first reply is left alone, so that the fault has to be found in the second. */
export function spoiler(fault: string) {
  let first: Int16Array | undefined;
  return (pcm: Int16Array) => {
    if (!first) return { pcm: (first = pcm), rateHz: 16_000 };
    return { pcm: AUDIO[fault]?.(pcm, first) ?? pcm, rateHz: RATES_HZ[fault] ?? 16_000 };
  };
}

/** The arguments of each call that the agent makes, where its LLM asked for one. */
export function argumentsSent(fault: string, args: object): object[] {
  if (fault === 'tool_twice') return [args, args];
  if (fault === 'tool_skipped') return [];
  if (fault === 'tool_bad_arguments') return [{ amount: 'all of it' }];
  return [fault === 'tool_wrong_amount' ? { amount: 50 } : args];
}

export function heardAs(fault: string, text: string): string {
  return fault === 'drops_a_word' ? text.replace('fifteen ', '') : text;
}

export async function charge(fault: string) {
  if (fault === 'tool_crashes') throw new TypeError('db is undefined');
  if (fault === 'tool_hangs') await new Promise(() => {});
  return { paid: fault !== 'tool_wrong_result' };
}
