// What the page is given. Everything is worded beforehand, so the page only lays it out.

import type { Piece } from '../../wording/marks.ts';
import type { MetricRow } from '../../wording/summary.ts';

export type Standing = 'errored' | 'failed' | 'regression' | 'known_failure' | 'passed';

export interface RunView {
  readonly holds: boolean;
  readonly headline: string;
  readonly facts: string;
  readonly caveats: readonly string[];
  /** What of the agent did not run, each with its stand-in. */
  readonly replaced: readonly string[];
  readonly metrics: readonly MetricRow[];
  /** The median of each part of the latency. */
  readonly wait: readonly WaitPart[];
  /** Null without a baseline. */
  readonly againstBaseline: string | null;
  /** Where audio was left out, and how to get it. */
  readonly audioNote: string | null;
  readonly versions: string;
  /** Worst first. */
  readonly entries: readonly Entry[];
}

/** A case in the list. */
export interface Entry {
  /** Names the elements that hold its details and its sound. */
  readonly key: number;
  readonly id: string;
  readonly standing: Standing;
  /** Its first failure or finding. */
  readonly note: string;
  readonly findings: number;
  /** More text for the filter to look in. */
  readonly words: string;
}

export interface CallView {
  readonly facts: readonly string[];
  readonly error: string | null;
  readonly failures: readonly string[];
  readonly known: string | null;
  readonly warnings: readonly string[];
  readonly brief: string | null;
  readonly judgements: readonly { readonly verdict: 'pass' | 'fail' | 'unsure'; readonly text: string }[];
  /** What the caller's model made up, and was not allowed to say. */
  readonly unsaid: readonly string[];
  readonly findings: readonly FindingView[];
  readonly greeting: string | null;
  readonly turns: readonly TurnView[];
  /** On the whole call. */
  readonly checks: readonly CheckView[];
  readonly state: string | null;
  readonly logs: string;
  readonly again: string | null;
  /** Null for a call that never began. */
  readonly timeline: TimelineView | null;
}

export interface TurnView {
  readonly startMs: number | null;
  readonly verdict: 'exact' | 'formatting' | 'mismatch' | null;
  readonly aside: string;
  readonly sent: readonly Piece[];
  readonly heard: readonly (readonly Piece[])[];
  readonly reported?: string;
  /** Stands for `heard` where that is empty. */
  readonly unheard: string | null;
  readonly edits: readonly string[];
  readonly tools: readonly string[];
  readonly reply: readonly Piece[];
  readonly timing: readonly string[];
  readonly wait: readonly WaitPart[];
  readonly checks: readonly CheckView[];
  readonly baseline: {
    readonly heard: readonly string[];
    readonly tools: readonly string[];
    readonly timing: readonly string[];
  } | null;
}

export interface WaitPart {
  /** In lower case, it names the part's colour too. */
  readonly name: string;
  readonly ms: number;
}

export interface CheckView {
  readonly name: string;
  readonly status: 'passed' | 'failed' | 'unobserved';
  readonly detail: string;
}

export interface FindingView {
  readonly regression: boolean;
  readonly text: string;
}

export interface TimelineView {
  readonly durationMs: number;
  readonly waves: Waves | null;
  /** Why the call cannot be played, if it cannot. */
  readonly silence: string | null;
  readonly lanes: readonly Lane[];
}

/** The peak of each step, a byte each, in Base64. */
export interface Waves {
  readonly stepMs: number;
  readonly caller: string;
  readonly agent: string;
}

export interface Lane {
  readonly name: string;
  readonly wave?: 'caller' | 'agent';
  /** Its stretches are mostly too short to hold their labels. */
  readonly brief?: true;
  readonly marks: readonly Mark[];
}

/** A stretch of the call, or without `toMs` a moment. */
export interface Mark {
  readonly fromMs: number;
  readonly toMs?: number;
  /** Names its colour. */
  readonly tone: string;
  readonly text: string;
  /** Too slight to be labelled on the timeline. */
  readonly minor?: true;
}
