import { realpathSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { VirtualClock } from '../../clock/virtual.ts';
import type { HostedAgent, HostedCall } from '../../contracts/agent.ts';
import type { Line } from '../../contracts/line.ts';
import { agentError, configError } from '../../errors/errors.ts';
import { patchDates } from '../../sandbox/dates.ts';
import { Environment } from '../../sandbox/environment.ts';
import { patchFetch } from '../../sandbox/fetch.ts';
import { patchHttp } from '../../sandbox/http.ts';
import { patchOnnx } from '../../sandbox/onnx.ts';
import { Loader, type LoaderHooks } from './loader.ts';
import { localWork, patchLocalIo } from '../../sandbox/local-io.ts';
import { captureOutput, patchOutput } from '../../sandbox/output.ts';
import { useOwnLlm } from './own-llm.ts';
import { patchRandomness } from '../../sandbox/randomness.ts';
import { inRealTime, Scope } from '../../sandbox/scope.ts';
import { awaitedIo, forgetIo, patchSockets, WAY_OUT } from '../../sandbox/sockets.ts';
import { patchTimers } from '../../sandbox/timers.ts';

let patched = false;

/** The process, as one call has it. */
export interface Sandbox {
  readonly scope: Scope;
  readonly environment: Environment;
  readonly loader: (adapt?: LoaderHooks['adapt']) => Loader;
}

/**
 * The agent that `open` makes of a user's file. It takes over the process's globals for good, so it runs in a
 * worker process, one call at a time.
 */
export function sandboxedAgent(
  path: string,
  key: 'module' | 'entry',
  open: (sandbox: Sandbox) => Promise<HostedAgent>,
): HostedAgent {
  let started: { agent?: HostedAgent; scope?: Scope } = {};
  return {
    pending() {
      const own = started.agent?.pending?.() ?? [];
      if (!started.scope?.virtual) return own;
      const io = awaitedIo();
      const unseen = 'a promise that never settles, or I/O that the virtual clock cannot see';
      return [...own, `${io.length > 0 ? io.join('; ') : unseen}. ${WAY_OUT}`];
    },
    async start(line, call) {
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
        throw configError(`${path}  is not a file: agent.${key} is relative to the scenario's file`);
      }
      const scope = new Scope(call);
      const environment = new Environment();
      started = { scope };
      const hideCloud = () => {
        if (call.plan.isOffline) environment.hideLiveKit(call.scenario.required_env);
      };
      takeOver(scope, environment);
      hideCloud();
      const keepReplies = useOwnLlm(scope, environment);
      const loader: Sandbox['loader'] = (adapt = (_name, exports) => exports) =>
        new Loader(realpathSync(path), {
          onFile: (file) => call.usesFile(file),
          // A package such as dotenv may bring the variables back.
          loading: (name, work) => call.clock.hold(`the import of ${name}`, work).finally(hideCloud),
          adapt(name, exports) {
            patchOnnx();
            return adapt(name, exports);
          },
        });
      const agent = await scope.run(() => open({ scope, environment, loader }));
      started.agent = agent;
      hideCloud();
      const running = await scope.run(() => agent.start(scopedLine(line, scope), scopedCall(scope)));
      if (typeof running?.stop !== 'function' || !Array.isArray(running.observes)) {
        throw configError(`${path}  start() must return { observes, stop }: use defineAgent from audiosim`);
      }
      return {
        observes: running.observes,
        takesText: running.takesText,
        async stop() {
          const ending = await scope.run(() => running.stop());
          inRealTime(keepReplies);
          return ending ?? {};
        },
      };
    },
  };
}

function patchOnce(): void {
  if (patched) return;
  patched = true;
  patchTimers();
  patchDates();
  patchRandomness();
  patchOutput();
  patchLocalIo();
  patchFetch();
  patchHttp();
  patchSockets();
  syncBuiltinESMExports();
}

/** Gives the process to the agent until the call is over. */
function takeOver(scope: Scope, environment: Environment): void {
  const { call } = scope;
  patchOnce();
  forgetIo();
  scope.enter();
  environment.set('TZ', call.timezone);
  if (call.clock instanceof VirtualClock) call.clock.holdWhile(localWork);
  const endCapture = captureOutput((text) => call.log(text));
  const crash = (error: unknown) => call.fail(error);
  process.on('uncaughtException', crash).on('unhandledRejection', crash);
  process.exit = (code) => {
    const what = `process.exit(${code ?? ''})`;
    const error = agentError(`the agent called ${what}: hang up, or throw an error`, new Error(what));
    call.fail(error);
    throw error;
  };
  const giveBack = () => {
    scope.end();
    endCapture();
    environment.restore();
    process.off('uncaughtException', crash).off('unhandledRejection', crash);
  };
  if (call.signal.aborted) giveBack();
  // The agent's own listeners come later, and still belong to the call.
  else call.signal.addEventListener('abort', () => queueMicrotask(giveBack), { once: true });
}

/** Makes a callback run as the agent's code, whoever calls it. */
function scoped<Args extends unknown[]>(scope: Scope, callback: (...args: Args) => void) {
  return (...args: Args): void => {
    try {
      scope.run(() => callback(...args));
    } catch (error) {
      scope.call.fail(error);
    }
  };
}

function scopedLine(line: Line, scope: Scope): Line {
  return {
    send: (packet) => line.send(packet),
    onPacket: (listener) =>
      line.onPacket(
        scoped(scope, (packet) => {
          // Before the agent hears of it and closes its sockets.
          const io = packet.kind === 'hangup' ? awaitedIo() : [];
          if (io.length > 0)
            scope.call.trace.note({ note: 'io_pending', what: `${io.join('; ')}. ${WAY_OUT}` });
          listener(packet);
        }),
      ),
  };
}

/** On the wall clock nothing else tells the agent's callbacks from the transport's. */
function scopedCall(scope: Scope): HostedCall {
  const { call } = scope;
  if (scope.virtual) return call;
  const { clock, parts } = call;
  return overriding(call, {
    clock: {
      kind: clock.kind,
      now: () => clock.now(),
      at: (time, callback) => clock.at(time, scoped(scope, callback)),
      hold: (why, work, charge) => clock.hold(why, work, charge),
    },
    parts: overriding(parts, {
      stt: {
        open: (listener) => parts.stt.open(scoped(scope, listener)),
        endOfTurn: () => parts.stt.endOfTurn(),
      },
      vad: { open: (listener, options) => parts.vad.open(scoped(scope, listener), options) },
    }),
  });
}

function overriding<T extends object>(base: T, changes: Partial<T>): T {
  return new Proxy(base, {
    get(target, key) {
      const value: unknown = Reflect.get(key in changes ? changes : target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}
