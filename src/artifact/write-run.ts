import type { StoredRun } from './run.ts';

/** A run as indented JSON, a case at a time. */
export function* runAsJson({ cases, ...header }: StoredRun): Iterable<string> {
  yield `${JSON.stringify(header, null, 2).slice(0, -2)},\n  "cases": [`;
  let separator = '';
  for (const result of cases) {
    yield `${separator}\n    ${JSON.stringify(result, null, 2).replaceAll('\n', '\n    ')}`;
    separator = ',';
  }
  yield '\n  ]\n}\n';
}
