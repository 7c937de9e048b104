import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkedCasesFrom, loadCheckedCases } from '../call/load.ts';
import { configError } from '../errors/errors.ts';
import { remarkLines } from '../report/terminal/summary.ts';
import { visible } from '../report/wording/visible.ts';
import { agentFileOf, agentKeyOf, isAgentFile } from '../scenario/agent-file.ts';
import type { Case } from '../scenario/case.ts';
import { loadCases } from '../scenario/load.ts';
import { Calls, type CallsOptions } from '../search/calls.ts';
import type { Load } from '../search/load.ts';
import { stockCalls } from '../search/stock-calls.ts';
import type { RunRemarks } from '../suite/remarks.ts';
import { plural } from '../text/amounts.ts';
import { TRANSPORT_NAMES } from '../transports/table.ts';
import { selectionOf } from './flags.ts';
import { untilInterrupted } from './interrupt.ts';
import { printLine, terminalStyle } from './output.ts';
import type { SearchFlags } from './search-flags.ts';

const CLEAR_LINE = '\r\x1b[K';

/** An agent's file stands for its cases in scenarios/, or for stock calls if it has none. */
export function loaderOf(
  paths: readonly string[],
  flags: SearchFlags,
  variedKeys: readonly string[] = [],
): Load {
  const selection = (settings: readonly string[]) => ({
    ...selectionOf(flags),
    set: [...(flags.set ?? []), ...settings],
  });
  const file = paths.find(isAgentFile);
  if (file === undefined) return (settings) => loadCheckedCases(paths, selection(settings));

  const cwd = process.cwd();
  const agent = { [agentKeyOf(file, cwd)]: file };
  if (paths.length > 1) {
    throw configError(
      `${file}  is an agent, and cannot stand beside other paths: name it alone, or use --set agent.${Object.keys(agent)[0]}=${file}`,
    );
  }
  const isOwn = (testCase: Case) => agentFileOf(testCase) === resolve(file);
  const { transport } = selectionOf(flags);
  if (
    existsSync('scenarios') &&
    loadCases(['scenarios'], { transport, transports: TRANSPORT_NAMES }).some(isOwn)
  ) {
    return (settings) => {
      const own = loadCheckedCases(['scenarios'], selection(settings)).filter(isOwn);
      if (own.length === 0)
        throw configError(`${file}  answers none of the chosen cases: check --filter, --tag and --set`);
      return own;
    };
  }
  process.stderr.write(
    `No scenario names ${visible(file)}, so these are stock calls. Your own lines will tell you more.\n`,
  );
  return (settings) =>
    checkedCasesFrom(stockCalls(agent, variedKeys), { ...selection(settings), dir: cwd, shownAs: file });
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
