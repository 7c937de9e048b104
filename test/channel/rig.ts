import { execFileSync } from 'node:child_process';
import type { z } from 'zod';
import { createChannel } from '../../src/channel/channel.ts';
import { randomStreams } from '../../src/clock/random.ts';
import type { AudioPacket } from '../../src/contracts/line.ts';
import { concat, Framer, fromBytes, toBytes } from '../../src/pcm/frames.ts';
import { channel } from '../../src/scenario/schema/channel.ts';
import { Recorder } from '../../src/trace/recorder.ts';
import { speak } from '../../src/tts-fake/voice.ts';

export type Written = z.input<typeof channel>;

/** The line opens well into the call, so that a fault which counts from zero shows. */
export const OPENED = 16_000;

export const ms = (milliseconds: number): number => milliseconds * 16;

export const sentence = (voice = 'rms') =>
  speak(['I would like a refund for the order that I placed on Tuesday'], { voice });

export function tone(hz: number, milliseconds: number, peak = 10_000): Int16Array {
  return Int16Array.from({ length: ms(milliseconds) }, (_, i) =>
    Math.round(peak * Math.sin((2 * Math.PI * hz * i) / 16_000)),
  );
}

export function framesOf(pcm: Int16Array): Int16Array[] {
  const framer = new Framer();
  return [...framer.push(pcm), ...framer.flush()];
}

interface Options {
  /** What the agent plays meanwhile. */
  agent?: Int16Array;
  speech?: Int16Array;
  file?: Int16Array;
  seed?: number;
}

/** Runs the line for as long as the caller has frames. A packet's `atMs` counts from the opening. */
export async function send(
  written: Written,
  caller: Int16Array | (Int16Array | null)[],
  options: Options = {},
) {
  const trace = new Recorder({ now: () => 0 });
  const speech = options.speech ?? tone(1000, 200);
  const line = await createChannel(channel.parse(written), {
    random: randomStreams(options.seed ?? 0, 'line'),
    trace,
    callerSpeech: [speech],
    agentSpeech: () => speech,
    readAudio: () => Promise.resolve(options.file!),
  });
  const played = framesOf(options.agent ?? new Int16Array(0));
  const packets: (AudioPacket & { atMs: number })[] = [];
  const ear: Int16Array[] = [];
  const silence = new Int16Array(320);
  for (const [index, frame] of (Array.isArray(caller) ? caller : framesOf(caller)).entries()) {
    const atMs = 20 * (index + 1);
    ear.push(line.outbound(played[index] ?? silence, OPENED + ms(atMs)));
    for (const packet of line.inbound(frame, OPENED + ms(atMs))) packets.push({ ...packet, atMs });
  }
  line.close();
  return {
    packets,
    pcm: concat(packets.map((packet) => packet.pcm)),
    ear: concat(ear),
    notes: trace.entries.flatMap((entry) => (entry.kind === 'note' ? [entry.note] : [])),
  };
}

export const raw = (rateHz: number) => `-t raw -e signed -b 16 -c 1 -r ${rateHz} -`;

export function sox(command: string, input: Uint8Array): Buffer {
  return execFileSync('sox', ['-V1', '-D', ...command.split(' ')], { input, maxBuffer: 1 << 26 });
}

export function levelDb(pcm: ArrayLike<number>): number {
  let energy = 0;
  for (let i = 0; i < pcm.length; i++) energy += pcm[i]! ** 2;
  return 10 * Math.log10(energy / pcm.length);
}

/** The level after sox's band-pass filter. */
export function bandDb(pcm: Int16Array, band = '300-3400'): number {
  return levelDb(fromBytes(sox(`${raw(16_000)} ${raw(16_000)} sinc -t 20 ${band}`, toBytes(pcm))));
}
