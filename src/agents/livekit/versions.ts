// What differs between releases of the SDK. Each is found by feature, and guarded in `internals`.
import type { inference, llm, voice } from '@livekit/agents';
import { configError } from '../../errors/errors.ts';
import {
  type EndOfTurn,
  ENDPOINTING,
  EXECUTE,
  type ModelError,
  ON_MODEL_ERROR,
  TOOL_EXECUTOR,
  type ToolExecution,
} from './internals.ts';
import type { Rig } from './rig.ts';
import { type Sdk, SDK_NAME } from './sdk.ts';

type FunctionTools = llm.ToolContext['functionTools'];
type SessionUpdate = NonNullable<Parameters<voice.AgentSession['updateOptions']>[0]>;
const TIMER_SLACK_MS = 20;

type Route = (run: ToolExecution) => ToolExecution;

/** A context was once a plain record of tools. */
export function functionToolsOf(context: llm.ToolContext | undefined): FunctionTools {
  const isRecord = context && Object.getPrototypeOf(context) === Object.prototype;
  return (isRecord ? (context as unknown as FunctionTools) : context?.functionTools) ?? {};
}

/** Passes every tool call of the activity through `route`. */
export function routeTools(rig: Rig, session: voice.AgentSession, activity: object, route: Route): void {
  const executor = TOOL_EXECUTOR.of(activity);
  if (!executor) return routeWithoutExecutor(rig, session.currentAgent, route);
  if (!rig.isNew(route)) return;
  // Tools are shared between calls and come and go during one, so the hook is on the class that runs them.
  const executors = Object.getPrototypeOf(executor) as object;
  const execute = EXECUTE.of(executors);
  EXECUTE.patch(rig, executors, function (this: unknown, run) {
    return execute.call(this, run.runCtx.session === session ? route(run) : run);
  });
}

/** The SDK calls whatever the agent's `toolCtx` gives it, and compares those tools by identity. */
function routeWithoutExecutor(rig: Rig, agent: voice.Agent, route: Route): void {
  if (Object.hasOwn(agent, 'toolCtx')) return;
  const routed = new Map<object, object>();
  const routedFor = (tool: ToolExecution['tool']) => {
    if (!routed.has(tool)) {
      const execute: typeof tool.execute = (args, options) =>
        route({ tool, runCtx: options.ctx }).tool.execute(args, options);
      const made = { ...tool, execute };
      // An agent may hand its own `toolCtx` back to `updateTools`.
      routed.set(tool, made).set(made, made);
    }
    return routed.get(tool);
  };
  const get = () => {
    const tools = Reflect.get(Object.getPrototypeOf(agent) as object, 'toolCtx', agent) as FunctionTools;
    return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, routedFor(tool)]));
  };
  Object.defineProperty(agent, 'toolCtx', { get, configurable: true });
  rig.onEnd(() => void Reflect.deleteProperty(agent, 'toolCtx'));
}

export function delaysOf(session: voice.AgentSession, activity: object) {
  const own = session.currentAgent.turnHandling?.endpointing;
  const { minDelay, maxDelay } = session.sessionOptions.turnHandling.endpointing;
  return (
    ENDPOINTING.of(activity) ?? { minDelay: own?.minDelay ?? minDelay, maxDelay: own?.maxDelay ?? maxDelay }
  );
}

/** For a session that has yet to start. */
export function setTurnHandling(session: voice.AgentSession, options: SessionUpdate): void {
  if (typeof session.updateOptions === 'function') return session.updateOptions(options);
  const { endpointing, turnDetection } = options.turnHandling ?? {};
  const { turnHandling } = session.sessionOptions;
  turnHandling.endpointing = { ...turnHandling.endpointing, ...endpointing };
  if (turnDetection) session.turnDetection = turnHandling.turnDetection = turnDetection;
}

/** The VAD and the audio turn detector that come with the SDK, in the releases that have them. */
export const builtInsOf = ({ agents }: Sdk): Partial<Pick<typeof inference, 'VAD' | 'TurnDetector'>> =>
  agents.inference;

export function isAudioDetector(sdk: Sdk, detector: unknown): detector is inference.TurnDetector {
  const { TurnDetector } = builtInsOf(sdk);
  return TurnDetector !== undefined && detector instanceof TurnDetector;
}

export function localDetector(sdk: Sdk): inference.TurnDetector {
  const { TurnDetector } = builtInsOf(sdk);
  if (TurnDetector) return new TurnDetector({ version: 'v1-mini' });
  throw configError(
    `endpointing.turn_detector: own needs a detector on the session, since ${SDK_NAME} ${sdk.version} ` +
      'has none built in. Set it to none or scripted.',
  );
}

/** An older release gives a tool call an id of its own, and keeps its `extra`. No provider sees a symbol. */
const GIVEN_ID = Symbol('the id that the scripted LLM gave');

export const keepingId = (callId: string) => ({ callId, extra: { [GIVEN_ID]: callId } });

/** From the id that a call has in the chat to the one that the scripted LLM knows it by. */
export function givenIdsIn({ items }: llm.ChatContext): Map<string | undefined, string> {
  const calls = items.filter((item) => item.type === 'function_call');
  return new Map(
    calls.map(({ callId, extra }) => [callId, (Reflect.get(extra, GIVEN_ID) as string) ?? callId]),
  );
}

/** An older release reports only the cause of a model's error, so the whole is taken on its way there. */
export function onModelError(rig: Rig, activity: object, listener: (error: ModelError) => void): void {
  const report = ON_MODEL_ERROR.of(activity)?.bind(activity);
  if (!report) return;
  ON_MODEL_ERROR.patch(rig, activity, (error) => {
    listener(error);
    report(error);
  });
}

/** Where a release does not tell of a detector's predictions, only the wait shows that it expected more. */
export function waitedForMore({ agents }: Sdk, turn: EndOfTurn, maxDelayMs: number): boolean {
  if ('EotPrediction' in agents.voice.AgentSessionEventTypes) return false;
  return (
    turn.endOfUtteranceDelay >= maxDelayMs - TIMER_SLACK_MS && (turn.transcriptionDelay ?? 0) < maxDelayMs
  );
}
