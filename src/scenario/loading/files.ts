import { relative, resolve } from 'node:path';
import { AudiosimError } from '../../errors/errors.ts';
import { MEGABYTE, readText } from '../../files/read.ts';
import { valueAt } from '../merge.ts';
import { parseSource, type Source } from './document.ts';
import { findScenarioFiles } from './find.ts';
import { isEvalFile, whyNoScenario } from './pipecat/format.ts';
import { withIncludes } from './pipecat/includes.ts';
import { translate } from './pipecat/translate.ts';

const MAX_FILE_BYTES = 2 * MEGABYTE;

type ScenarioFile = { file: string; source: Source } | { fault: string };

/** The files at these paths, in our keys. In a folder, Pipecat's manifests and included parts are passed over. */
export function readScenarioFiles(paths: readonly string[], cwd: string): ScenarioFile[] {
  const textOf = (file: string) => {
    const shownAs = relative(cwd, file).startsWith('..') ? file : relative(cwd, file);
    return [readText(file, MAX_FILE_BYTES, shownAs), shownAs] as const;
  };
  const included = new Map<string, Source>();
  const include = (file: string) =>
    included.get(file) ?? included.set(file, parseSource(...textOf(file))).get(file)!;

  const files = findScenarioFiles(paths, cwd).map((file): ScenarioFile => {
    try {
      const [text, shownAs] = textOf(file);
      const source = parseSource(text, shownAs);
      const mayInclude = text.includes('!include') && valueAt(source.value, ['name']) !== undefined;
      const whole = mayInclude || isEvalFile(source.value) ? withIncludes(source, file, include) : source;
      return { file, source: isEvalFile(whole.value) ? translate(whole) : source };
    } catch (error) {
      if (!(error instanceof AudiosimError)) throw error;
      return { fault: error.message };
    }
  });

  const named = new Set(paths.map((path) => resolve(cwd, path)));
  const others = files.map((each) =>
    'file' in each ? whyNoScenario(each.source.value, included.has(each.file)) : undefined,
  );
  const isAllOther = others.every(Boolean);
  return files.flatMap((each, index): ScenarioFile[] => {
    if ('fault' in each || !others[index]) return [each];
    return named.has(each.file) || isAllOther
      ? [{ fault: `${each.source.place([])}  ${others[index]}` }]
      : [];
  });
}
