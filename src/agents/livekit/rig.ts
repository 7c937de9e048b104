import type { HostedCall } from '../../contracts/agent.ts';
import type { Sdk } from './sdk.ts';

/** Calls that overlap patch the same classes, so the last to end puts the original back. */
const patched = new WeakMap<object, Record<PropertyKey, { before?: PropertyDescriptor; calls: number }>>();

export const CLOUD_ONLY = 'it runs only in LiveKit Cloud';

/** What every piece of the adapter shares for one call. */
export class Rig {
  readonly sdk: Sdk;
  readonly call: HostedCall;
  /** The call is over, or the adapter is ending it: what the session does now is not the agent's choice. */
  ending = false;
  readonly #seen = new WeakSet<object>();
  readonly #undo: (() => void)[] = [];

  constructor(sdk: Sdk, call: HostedCall) {
    this.sdk = sdk;
    this.call = call;
    // Not in `stop`, which a session that hangs never reaches the end of.
    call.signal.addEventListener('abort', () => this.#undo.forEach((undo) => undo()), { once: true });
  }

  /** The agent is a worker's own entry file, which was not written for audiosim. */
  get isEntry(): boolean {
    return this.call.scenario.agent.entry !== undefined;
  }

  /** Tells the report what stood in for something of the agent's. */
  replaced(what: string, by: string, why?: string): void {
    this.call.trace.note({ note: 'replaced', what, by, ...(why && { why }) });
  }

  /** Sets a property for this call only. The user's agents and models may live on into the next. */
  patch<Target extends object, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    this.call.signal.throwIfAborted();
    const keys = patched.get(target) ?? patched.set(target, {}).get(target)!;
    if (!keys[key]?.calls) keys[key] = { before: Object.getOwnPropertyDescriptor(target, key), calls: 0 };
    const patch = keys[key];
    patch.calls++;
    target[key] = value;
    this.onEnd(() => {
      if (--patch.calls > 0) return;
      if (patch.before) Object.defineProperty(target, key, patch.before);
      else delete target[key];
    });
  }

  /** True once for each object, so that one which several agents share is patched once. */
  isNew(target: object): boolean {
    return !this.#seen.has(target) && Boolean(this.#seen.add(target));
  }

  onEnd(undo: () => void): void {
    this.#undo.push(undo);
  }
}
