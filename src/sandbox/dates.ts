import { real } from '../clock/real.ts';
import { fromMs } from '../clock/samples.ts';
import { currentScope, type Scope, virtualScope } from './scope.ts';

/** What the monotonic clocks read as a call starts. Code often takes 0 for "not set". */
const UPTIME_MS = 1000;
const NS_PER_S = 1_000_000_000n;

function elapsedMs(scope: Scope): number {
  return scope.call.clock.now() / fromMs(1);
}

/** Makes `Date`, `Intl`, `performance` and `process.hrtime` tell the call's time. */
export function patchDates(): void {
  const RealDate = Date;
  const realNow = Date.now.bind(Date);
  const now = () => {
    const scope = currentScope();
    return scope ? scope.call.now.getTime() + Math.floor(elapsedMs(scope)) : realNow();
  };
  RealDate.now = now;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length ? args : [now()], newTarget),
    apply: () => new RealDate(now()).toString(),
  });
  RealDate.prototype.constructor = Date;
  patchIntl(now);
  patchMonotonicClocks();
}

/** With no argument, a formatter reads the machine's clock by itself. */
function patchIntl(now: () => number): void {
  const { prototype } = Intl.DateTimeFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, 'format')!;
  const toParts = Reflect.get(prototype, 'formatToParts');
  Object.defineProperty(prototype, 'format', {
    get(this: Intl.DateTimeFormat) {
      const bound = format.get!.call(this) as (date: Date | number) => string;
      return (date: Date | number = now()) => bound(date);
    },
  });
  prototype.formatToParts = function (date = now()) {
    return toParts.call(this, date);
  };
}

function patchMonotonicClocks(): void {
  const realOriginMs = performance.timeOrigin;
  performance.now = () => {
    const scope = virtualScope();
    return scope ? UPTIME_MS + elapsedMs(scope) : real.nowMs();
  };
  Object.defineProperty(performance, 'timeOrigin', {
    configurable: true,
    get: () => {
      const scope = virtualScope();
      return scope ? scope.call.now.getTime() - UPTIME_MS : realOriginMs;
    },
  });

  const realNs = process.hrtime.bigint.bind(process.hrtime);
  // Never the same value twice: LiveKit orders its speech queue by it.
  const bigint = () => {
    const scope = virtualScope();
    if (!scope) return realNs();
    const ns = BigInt(Math.round((UPTIME_MS + elapsedMs(scope)) * 1e6));
    scope.lastHrtimeNs = ns > scope.lastHrtimeNs ? ns : scope.lastHrtimeNs + 1n;
    return scope.lastHrtimeNs;
  };
  const hrtime = ([seconds, nanos]: [number, number] = [0, 0]): [number, number] => {
    const ns = bigint() - BigInt(seconds) * NS_PER_S - BigInt(nanos);
    return [Number(ns / NS_PER_S), Number(ns % NS_PER_S)];
  };
  process.hrtime = Object.assign(hrtime, { bigint });
}
