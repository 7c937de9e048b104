import type { PartsPlan } from '../scenario/parts.ts';

/** What a call uses, settled before it starts. */
export interface Plan extends PartsPlan {
  /** Whether the call stays on this machine, so that the agent's cloud credentials are hidden from it. */
  readonly isOffline: boolean;
}
