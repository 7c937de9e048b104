import type { CaseResult, LogLine } from '../artifact/run.ts';

/** Lets a matcher show what the agent printed. A result itself holds only what is the same on every run. */
export const logsOf = new WeakMap<CaseResult, LogLine[]>();
