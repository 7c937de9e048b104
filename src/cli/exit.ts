import type { CaseResult } from '../artifact/run.ts';
import { AudiosimError, type ErrorClass, messageOf } from '../errors/errors.ts';
import { withoutSecrets } from '../files/secrets.ts';

export const EXIT = { held: 0, failed: 1, misuse: 2, couldNotRun: 3, interrupted: 130 } as const;

const BY_RANK: readonly number[] = [EXIT.interrupted, EXIT.misuse, EXIT.couldNotRun, EXIT.failed];

/** The status that outranks the others. */
export function worst(...statuses: readonly number[]): number {
  return BY_RANK.find((status) => statuses.includes(status)) ?? EXIT.held;
}

export function statusOfCase({ status, error }: Pick<CaseResult, 'status' | 'error'>): number {
  if (error) return statusOfError(error.class);
  return status === 'failed' ? EXIT.failed : EXIT.held;
}

export function statusOfError(errorClass: ErrorClass): number {
  return errorClass === 'config' ? EXIT.misuse : EXIT.couldNotRun;
}

/** Prints what stopped a command, and returns its exit status. */
export function reportError(error: unknown, { json }: { json: boolean }): number {
  const shown = shownError(error);
  process.stderr.write(`${shown.message}\n`);
  const message = withoutSecrets(messageOf(error));
  if (json) process.stdout.write(`${JSON.stringify({ error: { class: shown.class, message } })}\n`);
  return statusOfError(shown.class);
}

/** For a terminal. Only a fault of our own shows a stack. */
export function shownError(error: unknown): { class: ErrorClass; message: string } {
  const known = error instanceof AudiosimError;
  const text =
    known || !(error instanceof Error)
      ? messageOf(error)
      : `audiosim failed; please report this:\n${error.stack ?? ''}`;
  // Messages quote the user's files, which must not be able to drive the terminal.
  const message = withoutSecrets(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
  return { class: known ? error.class : 'infra', message };
}
