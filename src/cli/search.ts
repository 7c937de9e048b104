import { loadCheckedCases } from '../call/load.ts';
import { remarkLines } from '../report/terminal/summary.ts';
import { Calls, type CallsOptions } from '../search/calls.ts';
import type { Load } from '../search/load.ts';
import type { RunRemarks } from '../suite/remarks.ts';
import { plural } from '../text/amounts.ts';
import { selectionOf } from './flags.ts';
import { untilInterrupted } from './interrupt.ts';
import { printLine, terminalStyle } from './output.ts';
import type { SearchFlags } from './search-flags.ts';

const CLEAR_LINE = '\r\x1b[K';

export function loaderOf(paths: readonly string[], flags: SearchFlags): Load {
  return (settings) =>
    loadCheckedCases(paths, { ...selectionOf(flags), set: [...(flags.set ?? []), ...settings] });
}

/** Runs a search that Ctrl-C winds up. On a terminal, one line counts its calls and shows `note`. */
export function searching<T>(
  options: Omit<CallsOptions, 'signal' | 'onCall'> & { readonly note?: () => string },
  search: (calls: Calls) => Promise<T>,
): Promise<T & RunRemarks> {
  const show = (text: string) => {
    const isWatched = process.stderr.isTTY && process.env.TERM !== 'dumb' && !process.env.CI;
    if (isWatched) process.stderr.write(CLEAR_LINE + text);
  };
  const onCall = (made: number) => {
    const count = options.maxCalls ? `${made} of ${options.maxCalls} calls` : plural(made, 'call');
    show(`${count}${options.note?.() ?? ''}`);
  };
  return untilInterrupted(async (signal) => {
    onCall(0);
    try {
      const calls = new Calls({ ...options, signal, onCall });
      return { ...(await search(calls)), ...calls.remarks.all() };
    } finally {
      show('');
    }
  });
}

/** Prints a search's report, below its warnings and the agents that answered. */
export function printSearch(found: RunRemarks, report: string): void {
  printLine([...remarkLines(found, terminalStyle()), report].join('\n'));
}
