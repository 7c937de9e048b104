import { readdirSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { configError, messageOf } from '../errors/errors.ts';
import { fileNameFor } from '../files/names.ts';
import { MEGABYTE, readText } from '../files/read.ts';
import { writeWhole } from '../files/write.ts';
import { exchange } from './exchange.ts';

const KIND = 'audiosim.replies.v1';
const MAX_BYTES = 64 * MEGABYTE;

const recording = z.object({
  kind: z.literal(KIND),
  case: z.string(),
  /** The environment variables whose values the requests carried. */
  keys_from: z.array(z.string()),
  exchanges: z.array(exchange),
});

export type Recording = Omit<z.output<typeof recording>, 'kind'>;

/** `orders.yaml` keeps its replies in `orders.replies/`: a file for each case, so no two workers share one. */
export function repliesFolder(call: { id: string; dir: string; file: string | undefined }): string {
  const name = call.file ? basename(call.file, extname(call.file)) : 'scenario';
  return join(call.dir, `${name}.replies`);
}

/** What the paths of one case's recordings start with, whatever their seed. */
export function recordingStem(folder: string, caseId: string): string {
  return join(folder, fileNameFor(caseId));
}

export function recordingFiles(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml') && !name.startsWith('.'));
  return names.sort().map((name) => join(folder, name));
}

export function readRecording(path: string): Recording {
  const text = readText(path, MAX_BYTES);
  try {
    return recording.parse(parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const why = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error).split('\n')[0];
    throw configError(`${path}  is not a recording of replies (${why}): delete it, and run with --record`);
  }
}

export function writeRecording(path: string, content: Recording): void {
  const options = { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: 'literal' } as const;
  writeWhole(path, stringify({ kind: KIND, ...content }, options));
}
