import { loadCheckedCases } from '../call/load.ts';
import { Calls, type CallsOptions } from '../search/calls.ts';
import type { Load } from '../search/load.ts';
import { plural } from '../text/amounts.ts';
import { selectionOf } from './flags.ts';
import { untilInterrupted } from './interrupt.ts';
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
): Promise<T> {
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
      return await search(new Calls({ ...options, signal, onCall }));
    } finally {
      show('');
    }
  });
}
