import { writeWhole } from '../../files/write.ts';
import { sweepAsHtml } from '../../report/search/sweep-html.ts';
import { renderSweep } from '../../report/search/sweep-terminal.ts';
import { parseAxes } from '../../search/sweep/axis.ts';
import { sweep } from '../../search/sweep/sweep.ts';
import { EXIT } from '../exit.ts';
import { printJson, terminalStyle } from '../output.ts';
import type { SearchFlags } from '../search-flags.ts';
import { loaderOf, printSearch, searching } from '../search.ts';

export interface SweepFlags extends SearchFlags {
  readonly vary: string[];
  readonly html?: string;
}

export async function runSweep(paths: readonly string[], flags: SweepFlags): Promise<number> {
  const axes = parseAxes(flags.vary);
  const load = loaderOf(
    paths,
    flags,
    axes.map(({ key }) => key),
  );
  const found = await searching(flags, (calls) => sweep(axes, load, calls));
  if (!flags.json) printSearch(found, renderSweep(found, terminalStyle()));
  if (flags.html !== undefined) writeWhole(flags.html, sweepAsHtml(found));
  if (flags.json) printJson(found);

  if (found.stopped) return EXIT.interrupted;
  if (found.points.some(({ failures }) => failures.some(({ error }) => error !== null)))
    return EXIT.couldNotRun;
  return found.recommended ? EXIT.held : EXIT.failed;
}
