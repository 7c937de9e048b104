import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Dotenv from 'dotenv';
import { MEGABYTE, readText } from './read.ts';

/** Weakest first. */
const ENV_FILES = ['.env', '.env.local'];

/**
 * The environment, over what `.env.local` and `.env` in this folder say. An empty value counts as unset,
 * since that is how CI shows a missing secret. `process.env` is left alone.
 */
export function loadEnvFiles(dir: string): Record<string, string | undefined> {
  const layers = [...ENV_FILES.map((name) => readEnvFile(join(dir, name), name)), process.env];
  return Object.fromEntries(layers.flatMap((layer) => Object.entries(layer).filter(([, value]) => value)));
}

function readEnvFile(path: string, shownAs: string): Record<string, string> {
  // In a Python project, `.env` may be a virtual environment.
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true) return {};
  // Node 20's own parser takes an indented comment for part of the next name.
  const { parse } = createRequire(import.meta.url)('dotenv') as typeof Dotenv;
  return parse(readText(path, MEGABYTE, shownAs));
}
