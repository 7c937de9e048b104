import { type Clock, sleep } from '../clock/clock.ts';
import { fromMs } from '../clock/samples.ts';
import type { Agent, Call, HostedCall, Running } from '../contracts/agent.ts';
import type { Line } from '../contracts/line.ts';
import type { Parts, Tools } from '../contracts/parts.ts';
import { agentError, configError } from '../errors/errors.ts';
import { runMock } from '../llm-fake/tool-failures.ts';
import type { AgentEvent, Evidence } from '../trace/events.ts';
import { checkEvent, checkPacket, checkSession } from './defined/checks.ts';
import { TurnTaking, type TurnTakingSettings } from './defined/turn-taking.ts';

/** What an agent is handed for one call. */
export interface AgentContext<Userdata = unknown> extends Parts, TurnTakingSettings {
  /** Audio, key presses and the hang-up come in here. The agent's audio goes out. */
  readonly line: Line;
  /** Counts samples at 16 kHz. */
  readonly clock: Clock;
  /** Waits on the call's clock. */
  readonly sleep: (ms: number) => Promise<void>;
  /** Tells the trace what the agent did. */
  readonly emit: (event: AgentEvent) => void;
  readonly userdata: Userdata;
  /** The scenario's date and time at the start of the call. */
  readonly now: Date;
  readonly timezone: string;
  readonly caller: Call['caller'];
  /** Aborts when the call is over. */
  readonly signal: AbortSignal;
}

export interface AgentHooks {
  /** What this agent can show. Default: whatever it shows in the call. */
  readonly observes?: readonly Evidence[];
  /** Mocks for this call, which `tools.call` runs in place of the real tools. The scenario's mocks win. */
  readonly tools?: Readonly<Record<string, (args: never) => unknown>>;
  /** Graded by `expect.state`. Read after `stop`. */
  state?(): unknown;
  /** Runs after the hang-up, with the clock still moving. */
  stop?(): unknown;
}

type Start<Userdata> = (context: AgentContext<Userdata>) => AgentHooks | void | Promise<AgentHooks | void>;

const EVIDENCE_IN: Partial<Record<AgentEvent['event'], Evidence>> = {
  agent_state_changed: 'states',
  turn_committed: 'commits',
  tool_execution_started: 'tools',
};

/** An agent of any stack. `start` runs once for each call: it wires the agent to the line, and returns. */
export function defineAgent<Userdata = unknown>(start: Start<Userdata>): Agent {
  if (typeof start !== 'function') {
    throw configError('defineAgent takes a function: defineAgent(({ line, stt, tts }) => { … })');
  }
  return { start: (line, call) => begin(start, line, call as HostedCall) };
}

async function begin<Userdata>(start: Start<Userdata>, line: Line, call: HostedCall): Promise<Running> {
  const { parts, clock } = call;
  const turnTaking = new TurnTaking(call.scenario);
  // The call keeps this very list, and grades by it at the end.
  const shown: Evidence[] = [];
  const shows = (evidence: Evidence | undefined) => {
    if (evidence && !shown.includes(evidence)) shown.push(evidence);
  };
  // The call fails even if the agent swallows the error.
  const checked = (problem: string | undefined) => {
    if (problem === undefined) return;
    const error = agentError(problem, new Error(problem));
    call.fail(error);
    throw error;
  };
  let session: AgentHooks = {};
  const tools = withMocks(parts.tools, () => session.tools);

  const returned = await start({
    line: {
      send(packet) {
        checked(checkPacket(packet));
        // A copy, since the audio is queued and an agent may fill its buffer again.
        line.send(packet.kind === 'audio' ? { ...packet, pcm: packet.pcm.slice() } : packet);
      },
      onPacket: (listener) => line.onPacket(guarded(call, listener)),
    },
    stt: {
      open(listener) {
        shows('transcripts');
        return parts.stt.open(guarded(call, listener));
      },
      endOfTurn: () => parts.stt.endOfTurn(),
    },
    vad: {
      open(listener, options) {
        turnTaking.honours('endpointing.vad');
        return parts.vad.open(guarded(call, listener), options);
      },
    },
    tts: parts.tts,
    llm: parts.llm,
    get tools() {
      shows('tools');
      return tools;
    },
    emit(event) {
      checked(checkEvent(event));
      shows(
        event.event === 'transcript_final' && event.role === 'user'
          ? 'transcripts'
          : EVIDENCE_IN[event.event],
      );
      call.emit(event);
    },
    ...turnTaking.settings,
    clock,
    sleep: (ms) => sleep(clock, fromMs(ms)),
    userdata: call.userdata as Userdata,
    now: new Date(call.now),
    timezone: call.timezone,
    caller: call.caller,
    signal: call.signal,
  });
  checked(checkSession(returned));
  session = returned ?? {};
  return {
    observes: session.observes ?? shown,
    async stop() {
      await session.stop?.();
      turnTaking.refuseUnread();
      return { state: await session.state?.() };
    },
  };
}

function withMocks(tools: Tools, mocks: () => AgentHooks['tools']): Tools {
  return {
    status: (name) => tools.status(name),
    call(call, real, signal) {
      const all = mocks() ?? {};
      const applies = Object.hasOwn(all, call.name) && tools.status(call.name) === 'unnamed';
      return tools.call(
        call,
        applies ? () => runMock(() => all[call.name]!(call.arguments as never)) : real,
        signal,
      );
    },
  };
}

/** A listener that throws, or is async and rejects, ends the call and not the process. */
function guarded<T>(call: HostedCall, listener: (value: T) => unknown): (value: T) => void {
  return (value) => {
    try {
      const returned = listener(value);
      if (returned instanceof Promise) returned.catch((error: unknown) => call.fail(error));
    } catch (error) {
      call.fail(error);
    }
  };
}
