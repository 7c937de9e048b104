import { sleep } from '../clock/clock.ts';
import type { Samples } from '../clock/samples.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { isModelPath, type ModelReply } from './exchange.ts';
import { RecordedModel } from './recorded-model.ts';
import { repliesFolder } from './recording.ts';

/** The agent's own model, whose answers take time in the call. */
export class OwnModel extends RecordedModel {
  readonly #call: HostedCall;
  readonly #latency: Samples;

  /** Nothing, unless the agent keeps its LLM. */
  static of(call: HostedCall): OwnModel | undefined {
    return call.plan.llm.kind === 'kept' ? new OwnModel(call, call.plan.llm.latency) : undefined;
  }

  private constructor(call: HostedCall, latency: Samples) {
    super(call, repliesFolder(call));
    this.#call = call;
    this.#latency = latency;
  }

  /** Recording needs the whole reply, but a live call on the wall clock should stream as it does in production. */
  intercepts(pathname: string): boolean {
    return isModelPath(pathname) && (this.#call.clock.kind === 'virtual' || this.mode !== 'live');
  }

  /** Makes an answer take `llm_latency` wherever no real time is counted, and notes the wait in the trace. */
  async timed(url: string, answer: Promise<ModelReply>, signal?: AbortSignal): Promise<ModelReply> {
    const { clock, trace } = this.#call;
    const { origin, pathname } = new URL(url);
    const held = clock.hold(`POST ${origin}${pathname}`, answer, this.#latency);
    const isInstant = clock.kind === 'wall' && this.mode === 'replay';
    trace.note({ note: 'llm_started' });
    try {
      return await new Promise((resolve, reject) => {
        // The request itself goes on, so that what is recorded does not depend on the network's speed.
        signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
        (isInstant ? held.finally(() => sleep(clock, this.#latency)) : held).then(resolve, reject);
      });
    } finally {
      trace.note({ note: 'llm_finished' });
    }
  }
}
