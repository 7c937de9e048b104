import { isDeepStrictEqual } from 'node:util';
import type { CaseResult } from '../artifact/run.ts';
import { unlessRefused } from '../errors/errors.ts';
import { MEGABYTE, readText } from '../files/read.ts';
import { parseSource, type Source } from '../scenario/loading/document.ts';
import { valueAt } from '../scenario/merge.ts';

/** Finds cases in their files. An artifact holds no line numbers, which every edit above a scenario would change. */
export class ScenarioLines {
  #last: { file: string; source: Source | undefined } | undefined;

  /** Undefined where the file or the scenario is no longer there. */
  of({ label, scenario }: CaseResult, file: string): number | undefined {
    if (this.#last?.file !== file)
      this.#last = { file, source: unlessRefused(() => parseSource(readText(file, 2 * MEGABYTE), '')) };
    const { source } = this.#last;
    if (!source) return undefined;
    const listed = valueAt(source.value, ['scenarios']);
    if (!Array.isArray(listed)) return lineOf(source.place([]));
    let index = listed.findIndex((each) => (valueAt(each, ['label']) ?? valueAt(each, ['name'])) === label);
    if (index < 0)
      index = listed.findIndex((each) => isDeepStrictEqual(valueAt(each, ['turns']), scenario.turns));
    return index < 0 ? undefined : lineOf(source.place(['scenarios', index]));
  }
}

function lineOf(place: string): number {
  return Number(place.split(':')[1]);
}
