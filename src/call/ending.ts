import { agentError, AudiosimError, messageOf } from '../errors/errors.ts';
import type { EndedBy } from '../trace/events.ts';

/** How a call ended. The first cause stands; what follows from it is only noise. */
export class Ending {
  by: EndedBy | undefined;
  error: AudiosimError | undefined;
  /** Resolves at the first failure. */
  readonly failed: Promise<void>;
  /** How a tool's mock ends the call. A connection may have its own way. */
  forAgent = (by: 'agent' | 'transfer'): void => this.end(by);
  #markFailed!: () => void;

  constructor() {
    this.failed = new Promise((resolve) => (this.#markFailed = resolve));
  }

  get isOver(): boolean {
    return this.by !== undefined || this.error !== undefined;
  }

  end(by: EndedBy): void {
    if (!this.isOver) this.by = by;
  }

  fail(error: unknown): void {
    this.error ??= asAudiosimError(error);
    this.#markFailed();
  }
}

export function asAudiosimError(error: unknown): AudiosimError {
  return error instanceof AudiosimError ? error : agentError(`the agent crashed: ${messageOf(error)}`, error);
}
