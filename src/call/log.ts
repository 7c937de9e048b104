import { join } from 'node:path';
import type { LogLine } from '../artifact/run.ts';
import { PACKAGE_ROOT } from '../files/package.ts';
import type { Scrubber } from '../artifact/scrub.ts';

const OWN_CODE = join(PACKAGE_ROOT, 'dist');
const MAX_LOG_LINES = 500;
const MAX_LINE_LENGTH = 4000;

/** The last lines that an agent printed in one call, each under its turn. */
export class CallLog {
  readonly lines: LogLine[] = [];
  turn = 0;
  readonly #scrubber: () => Scrubber;
  readonly #onLine: ((line: LogLine) => void) | undefined;

  constructor(scrubber: () => Scrubber, onLine?: (line: LogLine) => void) {
    this.#scrubber = scrubber;
    this.#onLine = onLine;
  }

  add(text: string): void {
    const scrubber = this.#scrubber();
    scrubber.readEnvironment();
    this.keep({ turn: this.turn, text: scrubber.line(text).slice(0, MAX_LINE_LENGTH) });
  }

  /** A line that another log has scrubbed. */
  keep(line: LogLine): void {
    if (this.lines.push(line) > MAX_LOG_LINES) this.lines.shift();
    this.#onLine?.(line);
  }

  /** The stack of what the agent threw. It stays out of the result, which must be the same on every machine. */
  addStack(error: Error): void {
    const stack = error.cause instanceof Error ? error.cause.stack : undefined;
    if (!stack) return;
    const isOurs = (line: string) =>
      /^\s+at /.test(line) && (line.includes('node:') || line.includes(OWN_CODE));
    this.add(
      stack
        .split('\n')
        .filter((line) => !isOurs(line))
        .join('\n'),
    );
  }
}
