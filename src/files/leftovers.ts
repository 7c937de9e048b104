import { lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';

const MINUTE_MS = 60_000;
const DRAFT = { name: /\.audiosim-\d+-\d+\.tmp$/, staleMs: 10 * MINUTE_MS };
/** A folder that is in use changes with each call, and a call may last for hours. */
const FOLDER = { name: /^audiosim-tmp-\w{6}$/, staleMs: 24 * 60 * MINUTE_MS };

const swept = new Set<string>();

/** Where a file is written before it is renamed to `path`. */
export function draftOf(path: string): string {
  return `${path}.audiosim-${process.pid}-${threadId}.tmp`;
}

/** Removes the drafts that killed processes left beside a file that was just written. */
export function removeStaleDrafts(written: string): void {
  removeStale(written, DRAFT);
}

/** Whoever asks for it removes it. If that process is killed, a later one does. */
export function makeTemporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'audiosim-tmp-'));
  removeStale(folder, FOLDER);
  return folder;
}

/** Ages are measured from `fresh`, since `Date` may be on a call's clock. */
function removeStale(fresh: string, { name, staleMs }: typeof DRAFT): void {
  const folder = dirname(fresh);
  const task = `${name.source} ${folder}`;
  if (swept.has(task)) return;
  swept.add(task);
  const ours = unlessDenied(() => readdirSync(folder))?.filter((entry) => name.test(entry)) ?? [];
  for (const path of ours.map((entry) => join(folder, entry))) {
    unlessDenied(() => {
      if (lstatSync(fresh).mtimeMs - lstatSync(path).mtimeMs > staleMs) rmSync(path, { recursive: true });
    });
  }
}

/** It may be another user's, or another process may have removed it first. */
function unlessDenied<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
