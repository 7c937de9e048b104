import { real } from '../clock/real.ts';
import { toMs } from '../clock/samples.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { agentError } from '../errors/errors.ts';
import { holdsWithin } from './waiting.ts';

const EVERY_MS = 1000;

/** Pings the agent throughout the call, to tell one that has hung from one that has nothing to say. */
export class Pulse {
  readonly #call: HostedCall;
  readonly #ping: () => void;
  readonly #timer: NodeJS.Timeout;
  #unansweredSinceMs: number | undefined;
  #isStopped = false;

  constructor(call: HostedCall, ping: () => void) {
    this.#call = call;
    this.#ping = ping;
    this.#timer = real.setInterval(() => this.#beat(), EVERY_MS).unref();
  }

  answered(): void {
    this.#unansweredSinceMs = undefined;
  }

  /** A last ping, for an agent that hung too late in the call to be noticed. */
  async confirm(): Promise<void> {
    if (this.#isStopped || this.#call.failed) return;
    this.#beat();
    await holdsWithin(this.#call, Infinity, () => this.#unansweredSinceMs === undefined);
  }

  stop(): void {
    this.#isStopped = true;
    real.clearInterval(this.#timer);
    this.answered();
  }

  #beat(): void {
    const limitMs = toMs(this.#call.scenario.timeout);
    if (this.#unansweredSinceMs === undefined) {
      this.#unansweredSinceMs = real.nowMs();
      this.#ping();
    } else if (real.nowMs() - this.#unansweredSinceMs > limitMs) {
      this.#call.fail(
        agentError(
          `the agent hung: it answered no ping for ${limitMs / 1000} s, as in an endless loop or a blocking call. If it is only slow, raise timeout`,
        ),
      );
    }
  }
}
