import type { Command } from 'commander';
import { registerCheckup } from './checkup/command.ts';
import { registerDebug } from './debug/command.ts';
import { registerDiff } from './diff/command.ts';
import { registerDoctor } from './doctor/command.ts';
import { registerHunt } from './hunt/command.ts';
import { registerImport } from './import/command.ts';
import { registerInit } from './init/command.ts';
import { registerMerge } from './merge/command.ts';
import { registerProbe } from './probe/command.ts';
import { registerRegression } from './regression/command.ts';
import { registerReport } from './report/command.ts';
import { registerRun } from './run/command.ts';
import { registerSchema } from './schema/command.ts';
import { registerServe } from './serve/command.ts';
import { registerSweep } from './sweep/command.ts';

/** In the order of `--help`. Each `command.ts` only declares its flags, and imports its work when it runs. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  registerRun,
  registerInit,
  registerCheckup,
  registerDebug,
  registerServe,
  registerDiff,
  registerRegression,
  registerReport,
  registerMerge,
  registerSweep,
  registerHunt,
  registerProbe,
  registerImport,
  registerDoctor,
  registerSchema,
];
