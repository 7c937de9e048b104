export type FindingType =
  | 'new_mismatch'
  | 'fixed_mismatch'
  | 'turn_count'
  | 'tool_calls'
  | 'state'
  | 'latency'
  | 'ended_by'
  | 'script'
  | 'check'
  | 'status'
  | 'case_added'
  | 'case_gone';

/** One difference between a baseline and a run. */
export type Finding = {
  readonly type: FindingType;
  /** The case's id. */
  readonly case: string;
  /** From 1, in the run's script. Null for the whole call. */
  readonly turn: number | null;
  readonly baseline: unknown;
  readonly current: unknown;
  /** False for a change for the better, or one that is neither. Only a regression fails a command. */
  readonly regression: boolean;
  /** A sentence with both values. */
  readonly message: string;
};

/** How much later, in ms, a turn came than in the baseline. */
export type Drift = {
  readonly case: string;
  readonly turn: number;
  readonly endpoint_ms: number | null;
  readonly latency_ms: number | null;
};

export interface Comparison {
  readonly findings: readonly Finding[];
  /** For cases that ran on another transport or clock than their baseline. */
  readonly drift: readonly Drift[];
}
