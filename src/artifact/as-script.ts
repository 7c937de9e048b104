import { isMapping, type Mapping, type Path, valueAt, withValueAt } from '../scenario/merge.ts';
import { playedLines } from './played-lines.ts';
import type { CaseResult } from './run.ts';

const OF_MODELS: readonly Path[] = [
  ['instructions'],
  ['agent_expectations'],
  ['judge'],
  ...['model', 'max_turns', 'max_duration'].map((key) => ['caller', key]),
];

/** The scenario with the lines of this call as its `turns`, and nothing that needs a caller's or a judge's model. */
export function asScript(written: Mapping, result: CaseResult): Mapping {
  if (!result.models && result.turns.every(({ origin }) => !origin)) return written;
  const turns = playedLines(result).map((line) => without(line, ['expect', 'judge']));
  const script = [...OF_MODELS, ['caller', 'answers']].reduce(without, { ...written, turns }) as Mapping;
  // The caller of a brief lets the agent end the call.
  const isLeftToAgent = written.instructions !== undefined && (result.ended_by ?? 'caller') !== 'caller';
  const isFine = !result.checks.some(({ name }) => name === 'ended_by');
  return isLeftToAgent && isFine
    ? (withValueAt(script, ['expect', 'ended_by'], result.ended_by) as Mapping)
    : script;
}

/** Also removes the mapping that is left empty. */
function without(value: unknown, path: Path): unknown {
  if (valueAt(value, path) === undefined) return value;
  const less = withValueAt(value, path, undefined);
  const parent = valueAt(less, path.slice(0, -1));
  const isEmpty = path.length > 1 && isMapping(parent) && Object.keys(parent).length === 0;
  return isEmpty ? withValueAt(less, path.slice(0, -1), undefined) : less;
}
