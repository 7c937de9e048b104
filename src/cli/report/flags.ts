import type { Command } from 'commander';
import { repeatable } from '../flags.ts';
import { TOLERANCE_FLAG } from '../regression/command.ts';

export interface ReportFlags {
  readonly reporter?: string[];
  readonly baseline?: string;
  readonly tolerance?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
}

export const REPORTER_FLAG = [
  '--reporter <name[=file]>',
  'terminal, json, junit, html, github, markdown or agent-learning; can be repeated',
  repeatable,
] as const;

/** The flags of every command that reports a run. */
export function withReportFlags(command: Command): Command {
  return command
    .option(...REPORTER_FLAG)
    .option('--baseline <file>', 'report how the run differs from this baseline, and fail on a regression')
    .option(...TOLERANCE_FLAG)
    .option('--verbose', 'show the turns of passing cases in a long run too')
    .option('--json', 'print the run as JSON, and nothing else');
}
