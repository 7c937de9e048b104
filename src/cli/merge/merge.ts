import { Shelf } from '../../artifact/shelf.ts';
import { runAsJson } from '../../artifact/write-run.ts';
import { writeWhole } from '../../files/write.ts';
import { describeCounts } from '../../report/wording/summary.ts';
import { mergeShards } from '../../suite/merge.ts';
import { plural } from '../../text/amounts.ts';
import { printJson, printLine } from '../output.ts';
import { checkOutputs } from '../report/destinations.ts';

export function merge(files: readonly string[], { output, json }: { output: string; json?: boolean }): void {
  checkOutputs([output], files);
  const shelf = new Shelf();
  try {
    const run = mergeShards(files, shelf);
    writeWhole(output, runAsJson(run));
    if (json) return printJson({ written: output, status: run.status, summary: run.summary });
    const counts = describeCounts(run.summary).map(({ text }) => text);
    printLine(`Wrote ${output} from ${plural(files.length, 'shard')}: ${counts.join(', ')}`);
  } finally {
    shelf.close();
  }
}
