import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { CaseResult } from '../artifact/run.ts';
import { writeWhole } from '../files/write.ts';
import { repliesFolder } from '../recordings/recording.ts';
import type { Whereabouts } from './project.ts';

/** Recorded LLM replies live beside their scenario, so a case that moves to `file` takes its own along. */
export function copyReplies({ id, inputs }: CaseResult, where: Whereabouts, file: string): void {
  const from = repliesFolder({ id, ...where });
  const to = repliesFolder({ id, dir: dirname(resolve(file)), file });
  for (const path of inputs.map((input) => join(where.root, input.path))) {
    if (dirname(path) === from && existsSync(path)) writeWhole(join(to, basename(path)), readFileSync(path));
  }
}
