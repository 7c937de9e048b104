import type { DrivenClock } from '../clock/clock.ts';
import { VirtualClock } from '../clock/virtual.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Case } from '../scenario/case.ts';
import { readNow } from '../scenario/now.ts';
import type { Ending } from './ending.ts';
import type { Inputs } from './inputs.ts';
import type { CallLog } from './log.ts';
import { RealtimeTurns } from './realtime-turns.ts';

interface Wiring
  extends Pick<HostedCall, 'scenario' | 'plan' | 'record' | 'random' | 'trace' | 'parts' | 'signal'> {
  readonly clock: DrivenClock;
  readonly ending: Ending;
  readonly log: CallLog;
  readonly inputs: Inputs;
  /** Filled in with the versions of the packages under test. */
  readonly packages: Record<string, string>;
}

/** The call as its transport and its agent see it. */
export function hostedCall(testCase: Case, wiring: Wiring): HostedCall {
  const { scenario, plan, record, clock, random, trace, parts, signal, ending, log, inputs, packages } =
    wiring;
  const fail = (error: unknown) => {
    if (signal.aborted) return;
    ending.fail(error);
    // Whatever holds the clock may never end now.
    if (clock instanceof VirtualClock && clock.holds.length > 0) clock.stop();
  };
  const realtime = new RealtimeTurns(clock, trace, fail);
  return {
    id: testCase.id,
    scenario,
    plan,
    transport: testCase.transport,
    seed: testCase.seed,
    get failed() {
      return ending.error !== undefined;
    },
    dir: testCase.dir,
    file: testCase.file,
    record,
    clock,
    random,
    trace,
    parts,
    userdata: structuredClone(scenario.userdata),
    now: readNow(scenario.now, scenario.timezone)!,
    timezone: scenario.timezone,
    caller: { language: scenario.caller.language, attributes: scenario.caller.attributes },
    signal,
    emit(event) {
      if (!realtime.isRepeatedBy(event)) trace.emit(event);
    },
    log: (text) => log.add(text),
    usesFile: (path) => inputs.add(path),
    usesPackage: (name, version) => (packages[name] = version),
    fail,
  };
}
