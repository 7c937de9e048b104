import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { CaseResult } from '../../artifact/run.ts';
import { attempt, configError, unlessRefused } from '../../errors/errors.ts';
import { visible } from '../../report/wording/visible.ts';
import { fileKeys } from '../../scenario/file-keys.ts';
import { loadCases } from '../../scenario/load.ts';
import { findScenarioFiles } from '../../scenario/loading/find.ts';
import { plural } from '../../text/amounts.ts';
import { TRANSPORT_NAMES, transportNamed } from '../../transports/table.ts';
import { EXIT, reportError } from '../exit.ts';
import { selectionOf } from '../flags.ts';
import { printLine } from '../output.ts';
import { checkOutputs } from '../report/destinations.ts';
import { type RunRequest, runOnce } from './once.ts';

/** Polling sees an editor's save by renaming, and a change on a mounted volume, where file events do not. */
const POLL_MS = 250;
const MAX_NAMED = 3;

/** Runs, and runs again after each change, until interrupted. Modules load in new processes each time. */
export async function watch(request: RunRequest): Promise<number> {
  const { paths, flags, signal } = request;
  refuseMisuse(request);
  // The run itself reports what is wrong.
  const scenarioFiles = () => unlessRefused(() => findScenarioFiles(paths, process.cwd())) ?? [];
  // A file stays watched once seen: a call that crashes early does not name all that it would have read.
  const stamps = new Map<string, string>();
  /** A file that was saved after `readFromMs` may have been read before that, so it counts as changed. */
  const see = (files: readonly string[], readFromMs = Infinity) => {
    for (const file of files.filter((each) => !stamps.has(each))) {
      const stamp = stampOf(file);
      stamps.set(file, Number.parseFloat(stamp) > readFromMs ? 'stale' : stamp);
    }
  };
  const takeChanges = () =>
    [...new Set([...stamps.keys(), ...scenarioFiles()])].filter((file) => {
      const [before, now] = [stamps.get(file), stampOf(file)];
      stamps.set(file, now);
      return before !== now;
    });

  while (!signal.aborted) {
    see([...scenarioFiles(), ...namedFiles(request), ...(flags.baseline ? [resolve(flags.baseline)] : [])]);
    const startMs = Date.now();
    await runOnce({
      ...request,
      onCase: ({ root }, result) =>
        see(
          filesOf(result).map((path) => resolve(root, path)),
          startMs,
        ),
    }).catch((error: unknown) => reportError(error, { json: false }));
    if (signal.aborted) break;
    printLine(`\nWatching ${plural(stamps.size, 'file')}. Press Ctrl-C to stop.`);

    const changed = new Set<string>();
    // A save may touch several files, or one file twice, so wait for a look that finds nothing new.
    for (let isSettled = false; !isSettled && !signal.aborted; ) {
      await pause(POLL_MS);
      const fresh = takeChanges();
      isSettled = changed.size > 0 && fresh.length === 0;
      for (const file of fresh) changed.add(visible(relative(process.cwd(), file)));
    }
    const more = changed.size > MAX_NAMED ? ` and ${changed.size - MAX_NAMED} more` : '';
    if (!signal.aborted) printLine(`\n── changed: ${[...changed].slice(0, MAX_NAMED).join(', ')}${more}\n\n`);
  }
  return EXIT.interrupted;
}

/** What no edit to a file could put right. */
function refuseMisuse({ paths, flags, destinations }: RunRequest): void {
  const printed = destinations.find(
    ({ reporter, file }) => reporter.unnamed === 'alone' && file === undefined,
  );
  if (printed)
    throw configError(
      `--watch would print many ${printed.name} reports: write --reporter ${printed.name}=FILE`,
    );
  if (flags.record)
    throw configError('--watch would call the real model at every change: run --record on its own');
  transportNamed(selectionOf(flags).transport);
  checkOutputs(
    [flags.output, flags.frames, ...destinations.map(({ file }) => file)],
    [flags.baseline, ...findScenarioFiles(paths, process.cwd())],
  );
}

/** The files that the scenarios name, those that do not exist yet included. */
function namedFiles({ paths, flags }: RunRequest): string[] {
  const cases = unlessRefused(() => loadCases(paths, { ...selectionOf(flags), transports: TRANSPORT_NAMES }));
  return (cases ?? []).flatMap(({ written, dir }) => fileKeys(written).map(({ file }) => resolve(dir, file)));
}

/** A module that does not load has no inputs, but its error starts with the file at fault. */
function filesOf({ inputs, error }: CaseResult): string[] {
  const blamed = /^([^:\n]+):\d+/.exec(error?.message ?? '')?.[1];
  return [...inputs.map(({ path }) => path), ...(blamed ? [blamed] : [])];
}

/** Starts with the time of the last change. */
function stampOf(file: string): string {
  const stats = attempt(() => statSync(file));
  return stats ? `${stats.mtimeMs} ${stats.size} ${stats.ino}` : 'absent';
}
