import { resolve } from 'node:path';
import { configError } from '../../errors/errors.ts';
import { renderProbe } from '../../report/search/probe-terminal.ts';
import { findScenarioFiles } from '../../scenario/loading/find.ts';
import { writeScenarioFile } from '../../scenario/write.ts';
import { type CandidateSources, readCandidates } from '../../search/probe/candidates.ts';
import { erroredCalls, probe } from '../../search/probe/probe.ts';
import { suiteOf } from '../../search/probe/suite.ts';
import { EXIT } from '../exit.ts';
import { printJson, printLine, terminalStyle } from '../output.ts';
import type { SearchFlags } from '../search-flags.ts';
import { shellWord } from '../shell-word.ts';
import { loaderOf, printSearch, searching } from '../search.ts';

export interface ProbeFlags extends SearchFlags, CandidateSources {
  readonly output?: string;
}

export async function runProbe(paths: readonly string[], flags: ProbeFlags): Promise<number> {
  const candidates = readCandidates(flags);
  const inputs = [...findScenarioFiles(paths, process.cwd()), resolve(flags.candidates ?? '.')];
  if (flags.output !== undefined && inputs.includes(resolve(flags.output))) {
    throw configError(`--output ${flags.output}  is one of the files being read: name another`);
  }
  const found = await searching(flags, (calls) => probe(candidates, loaderOf(paths, flags), calls));
  const { winner, ...rest } = found;
  if (!flags.json) printSearch(found, renderProbe(found, terminalStyle()));

  // The best of those that happened to finish is not the winner.
  const output = winner && !found.stopped ? flags.output : undefined;
  if (winner && output !== undefined) {
    const { name, settings, mended } = winner.standing;
    const comments = [
      `The suite with the settings of ${name}.`,
      ...settings.map((setting) => `  ${setting}`),
    ];
    writeScenarioFile(output, suiteOf(winner.cases, output, mended), comments);
    if (!flags.json) printLine(`Next: audiosim run ${shellWord(output)}`);
  }
  if (flags.json) {
    printJson({
      kind: 'audiosim.probe.v1',
      winner: winner?.standing.name ?? null,
      written: output ?? null,
      ...rest,
    });
  }

  if (found.stopped) return EXIT.interrupted;
  if (winner) return winner.standing.failures.length > 0 ? EXIT.failed : EXIT.held;
  return found.ranking.some((standing) => erroredCalls(standing) > 0) ? EXIT.couldNotRun : EXIT.failed;
}
