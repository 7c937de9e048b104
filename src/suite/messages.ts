import type { LogLine } from '../artifact/run.ts';
import type { CaseOptions, CaseOutcome } from '../call/run-case.ts';
import type { Case } from '../scenario/case.ts';

export interface Job {
  readonly testCase: Case;
  readonly options: Pick<CaseOptions, 'clock' | 'record' | 'audioFile'>;
  /** How long a module may make no progress, in real time. 0 is for ever. */
  readonly watchdogMs: number;
}

export type ToWorker = ({ readonly kind: 'run' } & Job) | { readonly kind: 'abort' };

export type FromWorker =
  | { readonly kind: 'started' }
  | { readonly kind: 'turn'; readonly turn: number }
  /** Sent as they come, in case the process dies. */
  | { readonly kind: 'log'; readonly line: LogLine }
  /** `spent`: the call left something behind that could reach the next one. */
  | { readonly kind: 'done'; readonly outcome: CaseOutcome; readonly spent: boolean };

/** Where the watchdog's thread writes the stack of a blocked process. Messages need the blocked thread. */
export const LAST_WORDS_FD = 4;

/** How long an interrupted call has to clean up, such as by deleting its room. */
export const CLEAN_UP_MS = 15_000;
