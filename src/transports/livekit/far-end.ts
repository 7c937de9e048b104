import type { Running } from '../../contracts/agent.ts';
import type { Packet } from '../../contracts/line.ts';

/** Whoever the caller talks to in the room. */
export interface FarEnd extends Running {
  /** Whether it has stopped in the middle of a reply that it may go on with. */
  readonly isPaused: boolean;
  /** Brings it into the room. `tell` hands the caller what does not travel as audio. */
  join(tell: (packet: Packet) => void): Promise<void>;
  /** Hands it a turn that was typed. */
  type(text: string): void;
  /** Runs however the call went, also when `join` failed. */
  leave(): Promise<void>;
}
