import { AsyncLocalStorage } from 'node:async_hooks';
import type { ClientRequest } from 'node:http';
import type { Cancel } from '../clock/clock.ts';
import type { Random } from '../clock/random.ts';
import type { HostedCall } from '../contracts/agent.ts';

/** Stands in for `fetch`. `send` makes the real request and reads the whole response. */
export type Fetcher = (request: Request, send: () => Promise<Response>) => Promise<Response> | undefined;

/** What the patched globals need to know of one call. */
export class Scope {
  readonly call: HostedCall;
  readonly virtual: boolean;
  readonly mathRandom: Random;
  readonly uuidRandom: Random;
  /** The timers that have yet to fire, by their id. */
  readonly timers = new Map<number, Cancel>();
  /** Gets the first look at each `fetch`. */
  fetcher: Fetcher | undefined;
  /** Is told of each request made with `node:http`. */
  onHttpRequest: ((request: ClientRequest) => void) | undefined;
  /** Settles once every response asked for so far has been handed over. */
  deliveries: Promise<unknown> = Promise.resolve();
  lastTimerId = 0;
  lastHrtimeNs = 0n;
  ended = false;

  constructor(call: HostedCall) {
    this.call = call;
    this.virtual = call.clock.kind === 'virtual';
    this.mathRandom = call.random('agent.Math.random');
    this.uuidRandom = call.random('agent.randomUUID');
  }

  /** Runs the agent's code, so that whatever it starts is known to belong to this call. */
  run<T>(work: () => T): T {
    return owner.run(this, work);
  }

  enter(): void {
    if (this.virtual) everywhere.scope = this;
  }

  end(): void {
    this.ended = true;
    if (everywhere.scope === this) everywhere.scope = undefined;
    for (const cancel of this.timers.values()) cancel();
    this.timers.clear();
  }
}

const owner = new AsyncLocalStorage<Scope | 'real'>();
const everywhere: { scope: Scope | undefined } = { scope: undefined };

/**
 * The call that the running code belongs to. A virtual clock rules the whole process. On the wall clock
 * only the agent sees the scenario's date, since a transport signs its tokens with the real one.
 */
export function currentScope(): Scope | undefined {
  const store = owner.getStore();
  return store === 'real' ? undefined : (everywhere.scope ?? store);
}

export function virtualScope(): Scope | undefined {
  const scope = currentScope();
  return scope?.virtual ? scope : undefined;
}

/** Runs `work`, and all that it starts, with the machine's timers, date and randomness. */
export function inRealTime<T>(work: () => T): T {
  return owner.run('real', work);
}
