import type { CaseResult, LogLine } from '../artifact/run.ts';
import type { ErrorClass } from '../errors/errors.ts';
import type { Selection } from '../scenario/load.ts';
import type { PromptMessage } from '../trace/notes.ts';

export interface SessionOptions extends Selection {
  readonly cwd: string;
  readonly path?: string;
  readonly clock?: 'wall';
  readonly text: boolean;
  readonly idle: string;
}

export interface Saying {
  readonly text: string;
  /** `FROM=TO`, or what the whole line is heard as. */
  readonly mishear?: readonly string[];
  readonly interrupt?: string;
  readonly after?: string;
}

export type Request =
  | { readonly command: 'start'; readonly options: SessionOptions }
  | ({ readonly command: 'say' } & Saying)
  | { readonly command: 'save'; readonly file: string }
  | { readonly command: 'look' | 'restart' | 'stop' };

export type HistoryItem =
  | PromptMessage
  | { readonly role: 'instructions' | 'handoff'; readonly text: string }
  | { readonly role: 'tools'; readonly names: readonly string[] };

/** The call so far. */
export interface Snapshot {
  readonly result: CaseResult;
  readonly history: readonly HistoryItem[];
  /** `llm`: the requests themselves. `trace`: the agent shows none, so it is pieced together from events. */
  readonly history_from: 'llm' | 'trace';
}

export interface SessionStatus {
  readonly pid: number;
  readonly agent: string;
  readonly settings: string | null;
  readonly transport: string;
  readonly mode: 'audio' | 'text';
  readonly call: 'open' | 'ended';
  readonly turns: number;
  readonly idle_limit: string;
}

/** What every request is answered with. */
export interface View extends Snapshot {
  readonly status: SessionStatus;
  readonly logs: readonly LogLine[];
}

export type Response = { readonly view: View } | { readonly error: { class: ErrorClass; message: string } };
