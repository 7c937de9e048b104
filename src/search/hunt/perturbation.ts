/** One change to a scenario. Turns count from 1, and `word` from 0. */
export type Perturbation =
  | { kind: 'pause'; turn: number; word: number; after: string; dictating: boolean; ms: number }
  | { kind: 'mishear'; turn: number; replace: string; with: string }
  | { kind: 'barge_in'; turn: number; ms: number }
  | { kind: 'late'; turn: number; ms: number }
  | { kind: 'line'; fault: 'noise'; noise: string; snr_db: number }
  | { kind: 'line'; fault: 'loss'; rate: number }
  | { kind: 'line'; fault: 'delay'; ms: number }
  | { kind: 'line'; fault: 'codec'; codec: string }
  | { kind: 'tool'; turn: number; name: string; fails: boolean; ms: number };

/** Noise this faint changes nothing that is heard. */
const FAINTEST_SNR_DB = 50;
const STEP_MS = 10;
const LOSS_STEPS = 1000;

/** How hard a perturbation pushes, in whole steps up from no push at all, and how to set that. */
export interface Dial {
  readonly level: number;
  at(level: number): Perturbation;
}

/** Undefined where there is no milder form, as with a mishearing or the moment of a barge-in. */
export function dialOf(change: Perturbation): Dial | undefined {
  if ('snr_db' in change) {
    const level = Math.max(0, Math.floor(FAINTEST_SNR_DB - change.snr_db));
    return { level, at: (to) => (to === level ? change : { ...change, snr_db: FAINTEST_SNR_DB - to }) };
  }
  if ('rate' in change) {
    return {
      level: Math.floor(change.rate * LOSS_STEPS),
      at: (to) => ({ ...change, rate: to / LOSS_STEPS }),
    };
  }
  if (!('ms' in change) || change.kind === 'barge_in') return undefined;
  return { level: Math.floor(change.ms / STEP_MS), at: (to) => ({ ...change, ms: to * STEP_MS }) };
}

/** Perturbations of one family that break one check are taken to have one cause. */
export function familyOf(change: Perturbation): string {
  if (change.kind === 'pause') return change.dictating ? 'dictation pause' : 'pause';
  if (change.kind === 'line') return change.fault;
  if (change.kind === 'tool') return `${change.fails ? 'failing' : 'slow'} ${change.name}`;
  return { mishear: 'mishearing', barge_in: 'barge-in', late: 'late final' }[change.kind];
}

export function describePerturbation(change: Perturbation): string {
  switch (change.kind) {
    case 'pause':
      return `a pause of ${change.ms} ms after "${change.after}" in turn ${change.turn}`;
    case 'mishear':
      return `"${change.replace}" heard as "${change.with}" in turn ${change.turn}`;
    case 'barge_in':
      return `turn ${change.turn} starts ${change.ms} ms into the agent's reply`;
    case 'late':
      return `the last words of turn ${change.turn} are transcribed ${change.ms} ms late`;
    case 'tool':
      if (!change.fails) return `${change.name} takes ${change.ms} ms`;
      return `${change.name} fails${change.ms > 0 ? ` after ${change.ms} ms` : ''}`;
    default:
      if (change.fault === 'noise') return `${change.noise} noise ${change.snr_db} dB below the speech`;
      if (change.fault === 'loss') return `${Number((change.rate * 100).toFixed(1))}% of packets lost`;
      return change.fault === 'delay' ? `${change.ms} ms of delay on the line` : `the ${change.codec} codec`;
  }
}
