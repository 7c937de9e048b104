import { AsyncResource } from 'node:async_hooks';
import timers from 'node:timers';
import promises from 'node:timers/promises';
import { promisify } from 'node:util';
import { real } from '../clock/real.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import { type Scope, virtualScope } from './scope.ts';

type Callback = (...args: unknown[]) => void;

const MAX_DELAY_MS = 2 ** 31 - 1;

/** Far above the ids of Node's own timers, which `clearTimeout` takes too. */
const FIRST_ID = 2 ** 40;

/** Node's `Timeout`, on the call's clock. */
class VirtualTimeout {
  #scope: Scope;
  #id: number;
  #referenced = true;
  #closed = false;
  readonly #context = new AsyncResource('Timeout');
  readonly #delay: Samples;
  readonly #repeats: boolean;
  readonly #callback: () => void;

  constructor(scope: Scope, callback: Callback, delayMs: unknown, args: unknown[], repeats: boolean) {
    const ms = Math.trunc(Number(delayMs));
    this.#scope = scope;
    this.#id = FIRST_ID + ++scope.lastTimerId;
    // As in Node, no timer is shorter than 1 ms. So a chain of them cannot keep the clock still.
    this.#delay = fromMs(ms >= 1 && ms <= MAX_DELAY_MS ? ms : 1);
    this.#repeats = repeats;
    this.#callback = () => callback.apply(this, args);
    this.refresh();
  }

  refresh(): this {
    this.#cancel();
    const current = virtualScope();
    // A package may keep one timer from call to call.
    if (this.#scope.ended && current) {
      this.#scope = current;
      this.#id = FIRST_ID + ++current.lastTimerId;
    }
    if (this.#closed || this.#scope.ended) return this;
    const { clock } = this.#scope.call;
    const cancel = clock.at(clock.now() + this.#delay, () => this.#fire());
    this.#scope.timers.set(this.#id, cancel);
    return this;
  }

  close(): this {
    this.#closed = true;
    this.#cancel();
    return this;
  }

  ref(): this {
    this.#referenced = true;
    return this;
  }

  unref(): this {
    this.#referenced = false;
    return this;
  }

  hasRef(): boolean {
    return this.#referenced;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #cancel(): void {
    this.#scope.timers.get(this.#id)?.();
    this.#scope.timers.delete(this.#id);
  }

  #fire(): void {
    this.#scope.timers.delete(this.#id);
    if (this.#repeats) this.refresh();
    try {
      this.#context.runInAsyncScope(this.#callback);
    } catch (error) {
      this.#scope.call.fail(error);
    }
  }
}

function starter(
  realStart: (callback: Callback, ms?: number, ...args: unknown[]) => unknown,
  repeats: boolean,
) {
  return (callback: Callback, delayMs?: number, ...args: unknown[]) => {
    const scope = virtualScope();
    return scope && typeof callback === 'function'
      ? new VirtualTimeout(scope, callback, delayMs, args, repeats)
      : realStart(callback, delayMs, ...args);
  };
}

function clear(timer: VirtualTimeout | Parameters<typeof clearTimeout>[0]): void {
  if (timer instanceof VirtualTimeout) {
    timer.close();
  } else if (typeof timer !== 'object' && Number(timer) > FIRST_ID) {
    const pending = virtualScope()?.timers;
    pending?.get(Number(timer))?.();
    pending?.delete(Number(timer));
  } else real.clearTimeout(timer);
}

interface WaitOptions {
  signal?: AbortSignal;
}

function wait(
  scope: Scope,
  delayMs: unknown,
  value: unknown,
  { signal }: WaitOptions = {},
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const abort = () => {
      timer.close();
      const error = new Error('The operation was aborted', { cause: signal?.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    };
    const done = () => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    };
    const timer = new VirtualTimeout(scope, done, delayMs, [], false);
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

/** Ticks that the consumer was too slow for are delivered at once, as in Node. */
async function* ticks(scope: Scope, delayMs: number, value: unknown, options?: WaitOptions) {
  const { clock } = scope.call;
  const period = fromMs(Math.max(1, Math.trunc(delayMs) || 1));
  for (let next = clock.now() + period; ; next += period) {
    const left = next - clock.now();
    if (left > 0 || options?.signal?.aborted) await wait(scope, left / fromMs(1), undefined, options);
    yield value;
  }
}

/** Each replacement looks for the current call when it is used, so a reference to it can be kept. */
export function patchTimers(): void {
  const { setTimeout: realWait, setInterval: realTicks } = promises;
  const waitFor = (delayMs?: number, value?: unknown, options?: WaitOptions) => {
    const scope = virtualScope();
    return scope ? wait(scope, delayMs, value, options) : realWait(delayMs, value, options);
  };
  const replacements = {
    setTimeout: Object.assign(starter(real.setTimeout, false), { [promisify.custom]: waitFor }),
    setInterval: starter(real.setInterval, true),
    clearTimeout: clear,
    clearInterval: clear,
  };
  Object.assign(globalThis, replacements);
  Object.assign(timers, replacements);
  Object.assign(promises, {
    setTimeout: waitFor,
    setInterval: (delayMs = 1, value?: unknown, options?: WaitOptions) => {
      const scope = virtualScope();
      return scope ? ticks(scope, delayMs, value, options) : realTicks(delayMs, value, options);
    },
  });
  Object.assign(promises.scheduler, {
    wait: (delayMs: number, options?: WaitOptions) => waitFor(delayMs, undefined, options),
  });

  const realTimeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delayMs) => {
    const scope = virtualScope();
    if (!scope) return realTimeout(delayMs);
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    void wait(scope, delayMs, undefined).then(() => controller.abort(reason));
    return controller.signal;
  };
}
