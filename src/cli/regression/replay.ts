import { readRun } from '../../artifact/read.ts';
import type { CaseResult } from '../../artifact/run.ts';
import { type Divergence, firstDivergence } from '../../regression/divergence.ts';
import { whereabouts } from '../../regression/project.ts';
import { caseToReplay, changedInputs, type InputChange } from '../../regression/replay.ts';
import { describeFailures } from '../../report/wording/checks.ts';
import { visible } from '../../report/wording/visible.ts';
import { runCases } from '../../suite/run-cases.ts';
import { EXIT, statusOfCase, worst } from '../exit.ts';
import { untilInterrupted } from '../interrupt.ts';
import { printJson, printLine } from '../output.ts';
import { chosenCases, missingFile, type StoredCaseFlags } from './stored-cases.ts';

interface Replayed {
  readonly id: string;
  readonly status: CaseResult['status'];
  readonly inputs: readonly InputChange[];
  readonly divergence: Divergence | null;
}

export async function replay(runFile: string, flags: StoredCaseFlags): Promise<number> {
  const plans = chosenCases(readRun(runFile).cases, runFile, flags.filter).map((stored) => {
    const where = whereabouts(stored, runFile, flags.project);
    const inputs = changedInputs(stored, where);
    try {
      return { stored, inputs, testCase: caseToReplay(stored, where, runFile) };
    } catch (error) {
      const missing = inputs.find(({ change }) => change === 'missing');
      throw missing ? missingFile(runFile, stored.id, missing.path) : error;
    }
  });

  return untilInterrupted(async (signal) => {
    const cases: Replayed[] = [];
    let status: number = EXIT.held;
    // `--clock wall` applies to a whole run. A case that needs that clock takes it by itself.
    const clock = plans.every(({ stored }) => stored.clock === 'wall') ? 'wall' : undefined;
    for await (const { result } of runCases(
      plans.map(({ testCase }) => testCase),
      { clock, signal },
    )) {
      const { stored, inputs } = plans[cases.length]!;
      const replayed = {
        id: result.id,
        status: result.status,
        inputs,
        divergence: firstDivergence(stored, result),
      };
      cases.push(replayed);
      status = worst(status, statusOfCase(result), replayed.divergence ? EXIT.failed : EXIT.held);
      if (!flags.json) printLine(linesFor(replayed, result).map(visible).join('\n'));
    }
    const diverged = cases.filter(({ divergence }) => divergence).length;
    if (flags.json) printJson({ diverged, cases });
    else printLine(`\n${cases.length - diverged} the same, ${diverged} diverged`);
    return signal.aborted ? EXIT.interrupted : status;
  });
}

function linesFor({ id, status, inputs, divergence }: Replayed, result: CaseResult): string[] {
  const notes = inputs.map(
    ({ path, change }) => `  ${path} ${change === 'changed' ? 'has changed since the run' : 'is missing'}`,
  );
  const failures = status === 'known_failure' ? [] : describeFailures(result).map((line) => `  ${line}`);
  if (!divergence) return [`= ${id}  the same: ${status.replace('_', ' ')}`, ...notes, ...failures];
  const { what, turn, at_ms: atMs } = divergence;
  const where = [turn !== null && ` in turn ${turn}`, atMs !== null && ` at ${atMs} ms`]
    .filter(Boolean)
    .join('');
  return [
    `≠ ${id}  diverged, and now ${status.replace('_', ' ')}`,
    ...notes,
    `  first difference${where}: ${what}`,
    `    stored    ${JSON.stringify(divergence.stored)}`,
    `    replayed  ${JSON.stringify(divergence.replayed)}`,
    ...failures,
  ];
}
