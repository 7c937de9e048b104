import type { PartsPlan } from '../scenario/parts.ts';

/** Who takes the call. `name` is how reports refer to it, and holds no command or address, which may be secret. */
export type AgentPlan = { readonly name: string } & (
  | { readonly kind: 'builtin' }
  /** Handed in through the API. */
  | { readonly kind: 'inline' }
  /** A file of the user's, which audiosim runs on the call's clock. `key` names it under `agent`; `path` is absolute. */
  | {
      readonly kind: 'file';
      readonly key: 'module' | 'entry';
      readonly path: string;
      readonly language: 'node' | 'python';
    }
  /** In a process of its own, behind a wire. */
  | { readonly kind: 'remote' }
);

/** What a call uses, settled before it starts. */
export interface Plan extends PartsPlan {
  readonly agent: AgentPlan;
  readonly clock: 'virtual' | 'wall';
  /** Whether the call stays on this machine, so that the agent's cloud credentials are hidden from it. */
  readonly isOffline: boolean;
}
