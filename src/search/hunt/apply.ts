import { toMs } from '../../clock/samples.ts';
import { isMapping, type Mapping, type Path, valueAt, withValueAt } from '../../scenario/merge.ts';
import { speechParts } from '../../scenario/speech.ts';
import { splitWords } from '../../text/words.ts';
import type { Base } from './base.ts';
import type { Perturbation } from './perturbation.ts';

const TIMES = ['endpoint', 'latency', 'yield', 'talk_over', 'dead_air', 'reply_gap'];
const WORDS = ['heard', 'max_wer'];
const TOOL_ERROR = 'The service did not answer.';

/** The scenario with these changes, and without the checks that they put beyond any agent's reach. */
export function perturbed(base: Base, changes: readonly Perturbation[]): Mapping {
  return changes.reduce((written, change) => apply(written, change, base), base.written);
}

export function withKey(written: Mapping, path: Path, value: unknown): Mapping {
  return withValueAt(written, path, value) as Mapping;
}

export function linesOf(written: Mapping): Mapping[] {
  return written.turns as Mapping[];
}

/** The call ends after this turn, so the checks on the whole call go. */
export function endingAfter(written: Mapping, turn: number): Mapping {
  const { expect: _, ...rest } = written;
  return { ...rest, turns: linesOf(written).slice(0, turn) };
}

function apply(written: Mapping, change: Perturbation, base: Base): Mapping {
  if (change.kind === 'line') return withLineFault(written, change);
  const line = ['turns', change.turn - 1];
  switch (change.kind) {
    case 'pause': {
      const say = withPause(String(valueAt(written, [...line, 'say'])), change.word, change.ms);
      return without(withKey(written, [...line, 'say'], say), ['talk_over', 'yield'], [line, []]);
    }
    case 'mishear': {
      const rules = [{ replace: change.replace, with: change.with }];
      return without(withKey(written, [...line, 'mishear'], rules), WORDS, [line]);
    }
    case 'late':
      return without(withKey(written, [...line, 'stt', 'late'], `${change.ms}ms`), TIMES, [line, []]);
    case 'barge_in':
      return withBargeIn(written, change, base);
    default: {
      const takes = change.ms > 0 ? { takes: `${change.ms}ms` } : {};
      const mock = ['tools', change.name];
      if (change.fails) {
        // The script has no lines for what follows a failure.
        const cut = withKey(endingAfter(written, change.turn), [...line, 'expect'], undefined);
        return withKey(cut, mock, { ...takes, fails: TOOL_ERROR });
      }
      const slow = withKey(written, [...mock, 'takes'], takes.takes);
      return without(slow, ['latency', 'reply_gap'], everywhere(written));
    }
  }
}

function withLineFault(written: Mapping, change: Extract<Perturbation, { kind: 'line' }>): Mapping {
  const value =
    change.fault === 'noise'
      ? { kind: change.noise, snr_db: change.snr_db }
      : change.fault === 'loss'
        ? { rate: change.rate }
        : change.fault === 'delay'
          ? `${change.ms}ms`
          : change.codec;
  const voided = change.fault === 'delay' ? TIMES : [...TIMES, ...WORDS];
  return without(withKey(written, ['channel', change.fault], value), voided, everywhere(written));
}

function withBargeIn(written: Mapping, { turn, ms }: { turn: number; ms: number }, base: Base): Mapping {
  const [before, line] = [
    ['turns', turn - 2],
    ['turns', turn - 1],
  ];
  const started = withKey(written, [...line, 'start'], { after: 'agent_speaking', by: `${ms}ms` });
  const cutShort = turn > 1 ? without(started, ['reply', ...TIMES], [before]) : started;
  if (base.scenario.turns[turn - 1]!.start.after === 'agent_speaking') {
    return turn > 1 ? cutShort : without(cutShort, ['greeting'], [[]]);
  }
  // A line that starts over the agent is not checked unasked.
  const checked = base.wholeTurns.has(turn) ? withKey(cutShort, [...line, 'expect', 'turns'], 1) : cutShort;
  return without(checked, TIMES, [line, []]);
}

/** The call, and each of its lines. */
function everywhere(written: Mapping): Path[] {
  return [[], ...linesOf(written).map((_, index) => ['turns', index])];
}

export function without(written: Mapping, checks: readonly string[], places: readonly Path[]): Mapping {
  return places.reduce((so, place) => {
    const stated = valueAt(so, [...place, 'expect']);
    if (!isMapping(stated)) return so;
    const kept = Object.entries(stated).filter(([name]) => !checks.includes(name));
    return withKey(so, [...place, 'expect'], kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }, written);
}

function withPause(say: string, afterWord: number, ms: number): string {
  let word = -1;
  return speechParts(say)
    .flatMap((part) =>
      typeof part === 'string'
        ? splitWords(part).map((text) => (++word === afterWord ? `${text} [pause ${ms}ms]` : text))
        : [`[pause ${toMs(part.pause)}ms]`],
    )
    .join(' ');
}
