import type { llm, voice } from '@livekit/agents';
import { AudiosimError, attempt, configError, messageOf } from '../../errors/errors.ts';
import { failing, runMock } from '../../llm-fake/tool-failures.ts';
import { suggest } from '../../scenario/schema/values.ts';
import { failureIn } from '../../transports/tool-values.ts';
import { ACTIVITY_TOOLS, type ToolExecution } from './internals.ts';
import type { Rig } from './rig.ts';
import { functionToolsOf, routeTools } from './versions.ts';

/** Takes what the real tool's `execute` takes. */
export type ToolMock = (args: never, options: llm.ToolOptions<never>) => unknown;

type Execute = (args: Record<string, unknown>, options: llm.ToolOptions) => unknown;

/** Runs every tool call of a session through the call's parts, so that it is recorded and may be mocked. */
export class ToolRouter {
  readonly #rig: Rig;
  readonly #session: voice.AgentSession;
  readonly #mocks: ReadonlyMap<string, ToolMock>;
  readonly #known = new Set<string>();
  readonly #executed = new Set<string>();
  readonly #activities: object[] = [];
  readonly #router = (run: ToolExecution) => this.#route(run);

  constructor(rig: Rig, session: voice.AgentSession, mocks: Readonly<Record<string, ToolMock>>) {
    this.#rig = rig;
    this.#mocks = new Map(Object.entries(mocks));
    this.#session = session;
    const Events = rig.sdk.agents.voice.AgentSessionEventTypes;
    session.on(Events.FunctionToolsExecuted, (event) => this.#recordRefused(event));
  }

  attach(activity: object): void {
    this.#activities.push(activity);
    routeTools(this.#rig, this.#session, activity, this.#router);
  }

  /** Notes the tools of every agent that has had the call, and of `others`. */
  learn(others: readonly voice.Agent[]): void {
    const all = [...this.#activities.map(ACTIVITY_TOOLS.of), ...others.map(({ toolCtx }) => toolCtx)];
    for (const name of all.flatMap((tools) => Object.keys(functionToolsOf(tools)))) this.#known.add(name);
    this.#rig.call.trace.note({ note: 'tools_known', names: [...this.#known] });
    const { toJsonSchema } = this.#rig.sdk.agents.llm;
    const schemas = all
      .flatMap((tools) => Object.entries(functionToolsOf(tools)))
      .map(([name, { parameters }]) => [name, attempt(() => toJsonSchema(parameters))] as const);
    this.#rig.call.trace.note({ note: 'tool_schemas', schemas: Object.fromEntries(schemas) });
  }

  /** A mock under a wrong name would let the real tool run unnoticed. */
  requireMockedToolsExist(isDeclared?: (name: string) => boolean): void {
    const { parts, scenario } = this.#rig.call;
    const name = [...Object.keys(scenario.tools), ...this.#mocks.keys()].find(
      (mocked) =>
        !this.#known.has(mocked) && !isDeclared?.(mocked) && parts.tools.status(mocked) !== 'cleared',
    );
    if (name === undefined || this.#activities.length === 0) return;
    const place = name in scenario.tools ? `tools.${name}` : `tools.${name} in agent.module`;
    const advice = this.#known.size > 0 ? suggest(name, [...this.#known]) : 'they had no tools at all';
    const elsewhere = isDeclared
      ? ''
      : '\nIf it belongs to an agent that only some calls reach, return that agent in `agents` from livekitAgent.';
    throw configError(`${place} mocks a tool that no agent of this call had: ${advice}${elsewhere}`);
  }

  #route(execution: ToolExecution): ToolExecution {
    const { name, callId } = execution.runCtx.functionCall;
    this.#known.add(name);
    this.#executed.add(callId);
    const { tool } = execution;
    const mock = this.#rig.call.parts.tools.status(name) === 'cleared' ? undefined : this.#mocks.get(name);
    const real: Execute = (args, options) =>
      mock ? runMock(() => (mock as Execute)(args, options)) : tool.execute(args, options);
    const execute: Execute = (args, options) => this.#run(name, args, () => real(args, options));
    return { ...execution, tool: { ...tool, execute } };
  }

  /** The trace gets plain data. The SDK gets just what the real tool returned or threw, a handoff included. */
  async #run(name: string, args: Record<string, unknown>, real: () => unknown): Promise<unknown> {
    const { call, sdk } = this.#rig;
    let replay: (() => unknown) | undefined;
    const recorded = async () => {
      try {
        const output = await real();
        if (output instanceof Error) throw output;
        replay = () => output;
        return isHandoff(output, sdk.agents.voice.Agent) ? output.returns : output;
      } catch (error) {
        replay = () => Promise.reject(error);
        if (error instanceof sdk.agents.voice.StopResponse) return undefined;
        const unexpected = error instanceof Error && !(error instanceof sdk.agents.llm.ToolError);
        if (unexpected) call.log(`the tool ${name} threw ${error.stack}`);
        throw error instanceof sdk.agents.llm.ToolError ? failing(undefined, error) : error;
      }
    };
    let result: unknown;
    try {
      result = await call.parts.tools.call({ name, arguments: args }, recorded);
    } catch (error) {
      if (error instanceof AudiosimError) call.fail(error);
      if (!replay) throw new sdk.agents.llm.ToolError(messageOf(error));
    }
    // The SDK makes no reply to `undefined`, and a mock without `returns` still wants one.
    return replay ? replay() : (result ?? null);
  }

  /** The SDK answers for itself when the model names an unknown tool or its arguments do not fit. */
  #recordRefused({ functionCalls, functionCallOutputs }: voice.FunctionToolsExecutedEvent): void {
    const { call } = this.#rig;
    for (const [index, { callId, name, args }] of functionCalls.entries()) {
      const output = functionCallOutputs[index];
      if (this.#executed.has(callId) || !output?.isError) continue;
      const named = { call_id: `refused_${this.#executed.add(callId).size}`, name };
      call.emit({ event: 'tool_execution_started', ...named, arguments: JSON.parse(args || '{}') });
      call.emit({
        event: 'tool_execution_completed',
        ...named,
        error: output.output,
        failure: failureIn(output.output) ?? 'rejected',
      });
    }
  }
}

function isHandoff(output: unknown, Agent: typeof voice.Agent): output is llm.AgentHandoff {
  return typeof output === 'object' && output !== null && 'agent' in output && output.agent instanceof Agent;
}
