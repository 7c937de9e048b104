import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that is removed when the test file ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'audiosim-audio-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function sine(hz: number, rateHz: number, length: number, amplitude = 30_000): Int16Array {
  return Int16Array.from({ length }, (_, i) =>
    Math.round(amplitude * Math.sin((2 * Math.PI * hz * i) / rateHz)),
  );
}

export function largestDifference(a: Int16Array, b: Int16Array): number {
  if (a.length !== b.length) throw new Error(`the lengths differ: ${a.length} and ${b.length}`);
  return a.reduce((most, sample, i) => Math.max(most, Math.abs(sample - b[i]!)), 0);
}

/** Without dither, so that its output can be compared sample by sample. */
export function sox(args: readonly string[], input?: Uint8Array): Buffer {
  return execFileSync('sox', ['-V1', '-D', ...args], { input, maxBuffer: 1 << 28, stdio: 'pipe' });
}

export function ffmpeg(args: readonly string[]): Buffer {
  return execFileSync('ffmpeg', ['-v', 'error', '-y', ...args], { maxBuffer: 1 << 28, stdio: 'pipe' });
}
