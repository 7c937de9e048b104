import type { llm, stt, tts, VAD, voice } from '@livekit/agents';
import type { Call } from '../../contracts/agent.ts';
import { configError } from '../../errors/errors.ts';
import { suggest } from '../../scenario/schema/values.ts';
import { STARTED } from './internals.ts';
import { SDK_NAME, type Sdk } from './sdk.ts';
import type { ToolMock } from './tools.ts';

/** What the factory is handed for one call. */
export interface LiveKitParts {
  /** Undefined where the scenario says `stt: own`. */
  readonly stt: stt.STT | undefined;
  /** Undefined where the scenario says `tts: own`. */
  readonly tts: tts.TTS | undefined;
  /** Undefined where the scenario says `llm: own`, so write `llm: llm ?? new openai.LLM()`. */
  readonly llm: llm.LLM | undefined;
  /** The simulated speech-to-speech model. Given your vendor's, it takes turns as that one is set to. */
  readonly realtime: (model?: llm.RealtimeModel) => llm.RealtimeModel;
  readonly vad: VAD;
  /** The scenario's `userdata`, untouched. */
  readonly userdata: unknown;
  /** The scenario's date and time at the start of the call. */
  readonly now: Date;
  readonly timezone: string;
  /** The scenario's `caller.language`, and `caller.attributes` as a room's participant would carry them. */
  readonly caller: Call['caller'];
}

/** What the factory builds for one call. */
export interface LiveKitSetup<UserData = unknown> {
  /** Not yet started. */
  readonly session: voice.AgentSession<UserData>;
  /** The agent that answers the call. */
  readonly agent: voice.Agent;
  /** Mocks by tool name, for this call only. The scenario's `tools` win over them. */
  readonly tools?: Readonly<Record<string, ToolMock>>;
  /** Agents that the call may be handed to, so that their tools can be mocked in calls that never reach them. */
  readonly agents?: readonly voice.Agent[];
  /** Read when the call is over, and graded by `expect.state`. */
  readonly state?: () => unknown;
  /** What the worker's entry does after `session.start`, such as a greeting. */
  readonly onStart?: () => unknown;
  /** What the worker does on the room's `DtmfReceived`. */
  readonly onDtmf?: (digit: string) => unknown;
}

export type LiveKitFactory<UserData = unknown> = (
  parts: LiveKitParts,
) => LiveKitSetup<UserData> | Promise<LiveKitSetup<UserData>>;

const KEYS = ['session', 'agent', 'tools', 'agents', 'state', 'onStart', 'onDtmf'];

/** Modules run without a type check, so what the types promise is checked here. */
export function checkSetup(sdk: Sdk, built: unknown): LiveKitSetup {
  const setup = (built ?? {}) as Partial<LiveKitSetup>;
  const { session, agent, tools = {}, state, onStart, onDtmf } = setup;
  const problem = (text: string) => configError(`the function given to livekitAgent ${text}`);
  if (!session || !agent) throw problem('must return { session, agent }');
  const unknown = Object.keys(setup).find((key) => !KEYS.includes(key));
  if (unknown) throw problem(`returned the unknown key ${unknown}: ${suggest(unknown, KEYS)}`);
  const { AgentSession, Agent } = sdk.agents.voice;
  if (!(session instanceof AgentSession && agent instanceof Agent)) {
    throw problem(
      `must return a voice.AgentSession and a voice.Agent of the ${SDK_NAME} that agent.module imports. ` +
        `Load the SDK with import rather than require, and check for a second copy: npm ls ${SDK_NAME}`,
    );
  }
  const functions = Object.entries({ ...tools, state, onStart, onDtmf });
  const [name] = functions.find(([, value]) => value !== undefined && typeof value !== 'function') ?? [];
  if (name) throw problem(`returned a ${name} that is not a function: write ${name}: () => …`);
  if (STARTED.of(session)) {
    throw problem('started the session. Leave that to audiosim, and put what follows the start in onStart');
  }
  return { ...setup, session, agent };
}
