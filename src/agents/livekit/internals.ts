// Every name that the adapter takes from the SDK beyond its public API, assigns to or patches.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { llm, voice } from '@livekit/agents';
import { isOlder } from '../../files/tested-versions.ts';

/** `place` is a file of the SDK's `dist`, with `#Class` for a member. Without one, the name is any text in it. */
export const NAMES: ({ readonly place: string; readonly name: string } & Releases)[] = [];
const list = (place: string, ...names: string[]) => NAMES.push(...names.map((name) => ({ place, name })));

/** A release before `since`, or from `until` on, may lack the name: `versions` has what is done there. */
interface Releases {
  readonly since?: string;
  readonly until?: string;
}

function listIn(releases: Releases, place: string, name: string): string {
  NAMES.push({ place, name, ...releases });
  return name;
}

/** `Value` is what the member holds, as of 1.9.0. */
function member<Value>(place: string, name: string, releases: Releases = {}) {
  listIn(releases, place, name);
  return {
    of: (holder: object) => (holder as Record<string, Value>)[name] as Value,
    patch: (rig: { patch(target: never, key: never, value: never): void }, holder: object, value: Value) =>
      rig.patch(holder as never, name as never, value as never),
  };
}

/** Where a realtime plugin keeps its options. Without them its turn detection counts as unknown. */
export const REALTIME_OPTIONS = '_options';

export interface ToolExecution {
  readonly tool: { execute(args: Record<string, unknown>, options: llm.ToolOptions): unknown };
  readonly runCtx: voice.RunContext;
}
type UpdateActivity = (agent: voice.Agent, options?: unknown) => Promise<void>;
type Inference = { doInference(method: string, request: { pcm: string }): Promise<unknown> };
type NativeVad = { predict(pcm: Int16Array): Promise<number>; reset(): void };
/** The delay is from the end of speech to the last final, in ms. */
export type EndOfTurn = {
  newTranscript: string;
  transcriptionDelay: number | undefined;
  endOfUtteranceDelay: number;
};
list('voice/audio_recognition', 'newTranscript', 'transcriptionDelay', 'endOfUtteranceDelay');
export type ModelError = voice.ErrorEvent['error'];

const SESSION = 'voice/agent_session#AgentSession';
export const STARTED = member<boolean>(SESSION, '_started');
export const CLOSING = member<boolean>(SESSION, 'closing');
/** One agent's time in charge of a session. */
export const ACTIVITY = member<object | undefined>(SESSION, 'activity');
/** Every change of agent goes through here: the first, handoffs, and tasks with their return. */
export const UPDATE_ACTIVITY = member<UpdateActivity>(SESSION, '_updateActivity');
export const INTERRUPTION_DETECTION = member<'adaptive' | 'vad'>(SESSION, '_interruptionDetection');

export const USER_DATA = member<unknown>(SESSION, '_userData');
/** The session sets its echo warm-up by who its participant is. */
export const ON_LINKED = member<((participant: object) => void) | undefined>(
  SESSION,
  '_onRoomIOParticipantLinked',
  { since: '1.6.4' },
);

const ROOM_IO = 'voice/room_io/room_io#RoomIO';
export const IO_SESSION = member<voice.AgentSession>(ROOM_IO, 'agentSession');
export const IO_INPUT = member<voice.RoomInputOptions>(ROOM_IO, 'inputOptions');
export const IO_OUTPUT = member<voice.RoomOutputOptions>(ROOM_IO, 'outputOptions');
export const IO_PARTICIPANT = member<string | null>(ROOM_IO, 'participantIdentity');
export const SHUTDOWN_CALLBACKS = member<(() => unknown)[]>('job#JobContext', 'shutdownCallbacks');
export const BEGIN_VERDICT = member<(given: object) => void>(
  'simulation#SimulationContext',
  '_beginFinalize',
  { since: '1.6.0' },
);
export const FALLBACK_RESAMPLER = member<() => null>(
  'tts/fallback_adapter#FallbackAdapter',
  'createResamplerForTTS',
);

const AGENT = 'voice/agent#Agent';
export const AGENT_VAD = member<voice.Agent['vad']>(AGENT, '_vad');
export const AGENT_TURN_HANDLING = member<object>(AGENT, '_turnHandling');

const OF_ACTIVITY = 'voice/agent_activity#AgentActivity';
export const ACTIVITY_LLM = member<unknown>(OF_ACTIVITY, 'llm');
export const ACTIVITY_TOOLS = member<llm.ToolContext>(OF_ACTIVITY, 'tools');
export const TURN_DETECTION = member<unknown>(OF_ACTIVITY, 'turnDetection');
export const ENDPOINTING = member<{ minDelay: number; maxDelay: number } | undefined>(
  OF_ACTIVITY,
  'endpointingOpts',
  { since: '1.4.7' },
);
/** The only place that shows a committed turn which is never answered. */
export const ON_END_OF_TURN = member<(turn: EndOfTurn) => Promise<boolean>>(OF_ACTIVITY, 'onEndOfTurn');
export const ON_MODEL_ERROR = member<((error: ModelError) => void) | undefined>(OF_ACTIVITY, 'onError', {
  until: '1.4.6',
});
export const TOOL_EXECUTOR = member<object | undefined>(OF_ACTIVITY, '_toolExecutor', { since: '1.5.0' });
export const EXECUTE = member<(run: ToolExecution) => unknown>(
  'voice/tool_executor#ToolExecutor',
  'execute',
  { since: '1.5.0' },
);
listIn({ until: '1.5.0' }, AGENT, 'toolCtx');

/** The detector looks for an executor in a worker's job, and else answers 1.0. */
export const DETECTOR_EXECUTOR = member<Inference>('inference/eot/detector#TurnDetector', '_executor', {
  since: '1.4.7',
});
export const NATIVE_VAD = member<NativeVad | undefined>('inference/vad#InferenceVADStream', '_nativeVad', {
  since: '1.4.7',
});
export const FALLBACKS = Object.entries({ stt: 'sttInstances', tts: 'ttsInstances', llm: 'llms' }).map(
  ([kind, name]) => member<object[] | undefined>(`${kind}/fallback_adapter#FallbackAdapter`, name),
);
export const RECOGNIZE = '_recognize';
list('stt/stt', RECOGNIZE);
export const PREWARM = listIn({ since: '1.6.4' }, 'llm/llm', '_prewarmImpl');
export const INSTRUCTIONS_ID = listIn({}, 'voice/generation', 'lk.agent_task.instructions');
/** Marks a call whose result is only a stand-in, as while its tool awaits a task. */
export const RUNNING = listIn({ since: '1.5.5' }, 'voice/generation', '__lk_running_placeholder__');
/** Where the SDK's `log()` looks. It offers no way to name a destination. */
export const LOGGER = Symbol.for('@livekit/agents:logger');
export const LOGGER_OPTIONS = Symbol.for('@livekit/agents:loggerOptions');
for (const { description } of [LOGGER, LOGGER_OPTIONS]) {
  listIn({ since: '1.7.0' }, 'log_core', description!);
  listIn({ until: '1.6.5' }, 'log', description!);
}

// Public or for subclasses, but assigned to or overridden, which would not fail if they were gone.
list(SESSION, 'vad', 'sessionOptions');
listIn({ since: '1.4.5' }, SESSION, 'updateOptions');
listIn({ until: '1.4.5' }, SESSION, 'turnDetection');
export const HOOKS = ['onEnter', 'onExit', 'onUserTurnCompleted', 'llmNode', 'ttsNode', 'sttNode'] as const;
list(AGENT, ...HOOKS);
listIn({ since: '1.7.0' }, AGENT, 'updateOptions');
list('voice/turn_config/endpointing', 'minDelay', 'maxDelay');
list('voice/turn_config/interruption', 'minDuration', 'minWords');
list('voice/turn_config/interruption', 'falseInterruptionTimeout', 'resumeFalseInterruption');
export const IO_FILE = 'dist/voice/io.js';
list('voice/io#AgentInput', 'audio');
list('voice/io#AgentOutput', 'audio');
list('voice/io#AudioInput', 'stream', 'onAttached', 'onDetached');
listIn({ since: '1.6.4' }, 'voice/io#AudioInput', 'setAttached');
list('voice/io#AudioOutput', 'pause', 'resume', 'onDetached');
list('llm/llm#LLM', 'prewarm');
list('llm/llm#LLMStream', 'queue', 'closed', 'next', 'abortController');
list('stt/stt#SpeechStream', 'queue', 'input', 'closed', 'updateInputStream', 'detachInputStream');
list('tts/tts#SynthesizeStream', 'queue', 'input');
listIn({ since: '1.5.5' }, 'tts/tts#SynthesizeStream', 'markStarted');
list('tts/tts#ChunkedStream', 'queue');
list('vad#VADStream', 'closed', 'next', 'updateInputStream', 'detachInputStream');

export function namesIn(version: string): typeof NAMES {
  return NAMES.filter(
    ({ since, until }) => !(since && isOlder(version, since)) && (!until || isOlder(version, until)),
  );
}

/** Reads the SDK's source, since several of these classes are not exported and a probe could have side effects. */
export function missingName(sdkDir: string, version: string): (typeof NAMES)[number] | undefined {
  const sources = new Map<string, string>();
  return namesIn(version).find(({ place, name }) => {
    const [module, owner] = place.split('#');
    const file = join(sdkDir, 'dist', `${module}.js`);
    if (!sources.has(file)) sources.set(file, existsSync(file) ? readFileSync(file, 'utf8') : '');
    if (!owner) return !new RegExp(`(?<!\\w)${name}\\b`).test(sources.get(file)!);
    const [body = ''] = new RegExp(`^class ${owner}\\b.*?^}`, 'ms').exec(sources.get(file)!) ?? [];
    return !new RegExp(`^  (async |get )?${name}\\b|this\\.${name} = `, 'm').test(body);
  });
}
