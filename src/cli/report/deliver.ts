import { appendFileSync } from 'node:fs';
import { configError } from '../../errors/errors.ts';
import { explainFileError } from '../../files/explain.ts';
import { writeWhole } from '../../files/write.ts';
import type { Report } from '../../report/report.ts';
import { PLAIN } from '../../report/text.ts';
import { visible } from '../../report/wording/visible.ts';
import { EXIT, reportError, worst } from '../exit.ts';
import { printChunks } from '../output.ts';
import type { Destination } from './destinations.ts';

/** In a longer run a passing case takes one line. */
export const MAX_CASES_IN_FULL = 12;

/** Does every job, whichever of them fail, and resolves to the exit status of the failures. */
export async function doEach(jobs: readonly (() => unknown)[]): Promise<number> {
  let status: number = EXIT.held;
  for (const job of jobs) {
    try {
      await job();
    } catch (error) {
      // Standard output may hold a report, which a second document would spoil.
      status = worst(status, reportError(error, { json: false }));
    }
  }
  return status;
}

/** Files come first: whoever reads standard output may be slow, or may act on them. */
export function deliveries(destinations: readonly Destination[], report: Report): (() => Promise<void>)[] {
  return destinations
    .toSorted((a, b) => Number(a.file === undefined) - Number(b.file === undefined))
    .map(({ reporter, file, append }) => async () => {
      const render = await reporter.load();
      if (file === undefined) return printChunks(render(report));
      const chunks = render({ ...report, screen: PLAIN });
      if (append) return appendTo(file, `\n${[...chunks].join('')}`);
      writeWhole(file, chunks);
      process.stderr.write(`Wrote ${visible(file)}\n`);
    });
}

function appendTo(file: string, text: string): void {
  try {
    appendFileSync(file, text);
  } catch (error) {
    throw configError(`${file}  cannot be written: ${explainFileError(error)}`);
  }
}
