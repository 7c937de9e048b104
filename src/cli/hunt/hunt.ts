import { join } from 'node:path';
import { toMs } from '../../clock/samples.ts';
import { configError } from '../../errors/errors.ts';
import { fileNameFor } from '../../files/names.ts';
import { renderHunt } from '../../report/search/hunt-terminal.ts';
import { readDuration } from '../../scenario/duration.ts';
import { movedTo, writeScenarioFile } from '../../scenario/write.ts';
import { parseBounds } from '../../search/hunt/bounds.ts';
import { type Finding, type Hunt, hunt } from '../../search/hunt/hunt.ts';
import { describePerturbation } from '../../search/hunt/perturbation.ts';
import { plural } from '../../text/amounts.ts';
import { EXIT, statusOfCase, worst } from '../exit.ts';
import { printJson, terminalStyle } from '../output.ts';
import type { SearchFlags } from '../search-flags.ts';
import { rerunCommand } from '../rerun.ts';
import { loaderOf, printSearch, searching } from '../search.ts';

export interface HuntFlags extends SearchFlags {
  readonly maxCases: number;
  readonly maxTime?: string;
  readonly bound?: string[];
  readonly only?: string[];
  readonly harmless?: string[];
  readonly output: string;
}

export async function runHunt(paths: readonly string[], flags: HuntFlags): Promise<number> {
  const bounds = parseBounds(flags.bound, flags.only);
  const maxTime = flags.maxTime === undefined ? Infinity : readDuration(flags.maxTime);
  if (typeof maxTime === 'string') throw configError(`--max-time  ${maxTime}`);
  const cases = loaderOf(paths, flags)([]);
  if (cases.length >= flags.maxCases) {
    throw configError(
      `--max-cases ${flags.maxCases}  would all go on running the ${plural(cases.length, 'case')} unvaried: ` +
        'raise it, or choose cases with --filter',
    );
  }

  const seed = flags.seed ?? 0;
  let note = '';
  const onFinding = (count: number) => (note = `, ${plural(count, 'finding')}`);
  const budget = { workers: flags.workers, maxCalls: flags.maxCases, maxTimeMs: toMs(maxTime) };
  const found = await searching({ ...budget, note: () => note }, (calls) =>
    hunt(cases, { bounds, seed, harmless: flags.harmless, onFinding }, calls),
  );

  const fileOf = ({ cause }: Finding) => join(flags.output, `${fileNameFor(cause)}.yaml`);
  // A finding's file holds what --set gave.
  const again = (finding: Finding) =>
    rerunCommand({ command: 'run', path: fileOf(finding), flags: { transport: flags.transport } });
  if (!flags.json) printSearch(found, renderHunt(found, { ...terminalStyle(), bounds, again }));
  for (const finding of found.findings) save(finding, fileOf(finding));
  if (flags.json) {
    const findings = found.findings.map((finding) => {
      const { from, scenario: _, ...rest } = finding;
      return { ...rest, from: from.id, file: fileOf(finding) };
    });
    printJson({ kind: 'audiosim.hunt.v1', seed, bounds, ...found, findings });
  }
  return statusOf(found);
}

function save({ from, scenario, perturbations, detail }: Finding, file: string): void {
  const comments = [
    `From ${from.id}, with ${perturbations.map(describePerturbation).join(' and ')}.`,
    detail,
  ];
  writeScenarioFile(file, movedTo(file, scenario, from.dir), comments);
}

function statusOf({ findings, hunted, left_out: leftOut, unmade, stopped }: Hunt): number {
  if (stopped === 'interrupted') return EXIT.interrupted;
  return worst(
    findings.length > 0 || hunted === 0 ? EXIT.failed : EXIT.held,
    ...leftOut.map(statusOfCase),
    ...unmade.map(({ error }) => statusOfCase({ status: 'errored', error })),
  );
}
