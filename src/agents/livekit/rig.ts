import type { HostedCall } from '../../contracts/agent.ts';
import type { Sdk } from './sdk.ts';

/** What every piece of the adapter shares for one call. */
export class Rig {
  readonly sdk: Sdk;
  readonly call: HostedCall;
  /** The call is over, or the adapter is ending it: what the session does now is not the agent's choice. */
  ending = false;
  readonly #undo: (() => void)[] = [];

  constructor(sdk: Sdk, call: HostedCall) {
    this.sdk = sdk;
    this.call = call;
  }

  /** Sets a property for this call only. The user's agents and models may live on into the next. */
  patch<Target extends object, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    const before = Object.getOwnPropertyDescriptor(target, key);
    target[key] = value;
    this.onRestore(() => (before ? Object.defineProperty(target, key, before) : delete target[key]));
  }

  onRestore(undo: () => void): void {
    this.#undo.push(undo);
  }

  restore(): void {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }
}
