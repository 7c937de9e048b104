import { z } from 'zod';
import type { Cancel } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import { agentError, configError } from '../../errors/errors.ts';
import { VERSION } from '../../files/package.ts';
import type { AgentState, Evidence } from '../../trace/events.ts';
import { readJson } from '../agent-socket.ts';

const LABEL = 'rtvi-ai';
/** A result that RTVI keeps back reaches the stand-in LLM within this long, if it ever does. */
const RESULT_LAG = fromMs(1000);
/** The steps of one reply, such as the LLM and its tool, follow each other within this long. */
const STEP_GAP = fromMs(150);

const envelope = z.union([
  z.looseObject({ label: z.unknown().optional(), type: z.unknown().optional() }),
  z.unknown().transform(() => undefined),
]);
const withData = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ data: z.object(shape) });
const words = withData({
  text: z.string(),
  final: z.boolean().optional(),
  input_type: z.string().optional(),
});
const tool = withData({
  tool_call_id: z.string(),
  function_name: z.string().nullish(),
  arguments: z.record(z.string(), z.unknown()).nullish(),
  result: z.unknown().optional(),
  cancelled: z.boolean().optional(),
});
const failure = withData({ error: z.string(), fatal: z.boolean().optional() });
const refusal = withData({ error: z.string() }).extend({ id: z.string().nullish() });

/** By the id of our message. What the caller sent in one of these is lost if the bot refuses it. */
const REFUSED: Record<string, string> = {
  'audiosim-dtmf': "the caller's keys: upgrade Pipecat, or send them with as: tones",
  'audiosim-send-text': 'a typed turn: upgrade Pipecat',
  'audiosim-raw-audio': "the caller's audio: upgrade Pipecat",
};

export function rtviMessage(type: string, data: object): object {
  return { label: LABEL, type, id: `audiosim-${type}`, data };
}

export const CLIENT_READY = rtviMessage('client-ready', {
  version: '2.2.0',
  about: { library: 'audiosim', library_version: VERSION },
});

/** Turns what a bot reports over RTVI into the trace's events. */
export class Rtvi {
  /** Whether the bot speaks RTVI at all. */
  isUp = false;
  isReady = false;
  readonly #call: Pick<HostedCall, 'emit' | 'clock' | 'fail'>;
  /** Names by call id. RTVI leaves the name out unless the bot has chosen to report it. */
  readonly #running = new Map<string, string>();
  /** Newer bots report a transcript in two ways. The first that is seen is the one that is read. */
  #transcriptType: string | undefined;
  #said: string[] = [];
  #isSpeaking = false;
  #isGenerating = false;
  #owesSpeech = false;
  #shown: AgentState = 'initializing';
  #cancelRest: Cancel | undefined;

  constructor(call: Pick<HostedCall, 'emit' | 'clock' | 'fail'>) {
    this.#call = call;
  }

  get observes(): Evidence[] {
    return this.isUp ? ['transcripts', 'commits', 'states'] : [];
  }

  /** Throws what is wrong with a message. Those of the bot's own are left alone. */
  take(json: string): void {
    const message = readJson(json, envelope);
    if (message?.label !== LABEL) return;
    this.isUp = true;
    this.#read(String(message.type), json);
    this.#showState();
  }

  /** Comes at the start of every turn, and drops whatever the bot was about to say. */
  interrupted(): void {
    this.#isGenerating = this.#owesSpeech = false;
  }

  #showState(): void {
    const { clock } = this.#call;
    const isThinking = this.#isGenerating || this.#owesSpeech || this.#running.size > 0;
    const state = this.#isSpeaking ? 'speaking' : isThinking ? 'thinking' : 'listening';
    const show = () => this.#call.emit({ event: 'agent_state_changed', to_state: (this.#shown = state) });
    if (state === 'listening' && this.#shown === 'thinking') {
      this.#cancelRest ??= clock.at(clock.now() + STEP_GAP, show);
      return;
    }
    this.#cancelRest?.();
    this.#cancelRest = undefined;
    show();
  }

  #read(type: string, json: string): void {
    const call = this.#call;
    switch (type) {
      case 'bot-ready':
        this.isReady = true;
        break;
      case 'user-started-speaking':
      case 'user-stopped-speaking':
        call.emit({
          event: 'user_state_changed',
          to_state: type === 'user-started-speaking' ? 'speaking' : 'listening',
        });
        break;
      case 'user-input':
      case 'user-transcription': {
        const { text: transcript, final, input_type = 'transcription' } = readJson(json, words).data;
        if (input_type !== 'transcription' || (this.#transcriptType ??= type) !== type) break;
        call.emit({ event: final ? 'transcript_final' : 'transcript_interim', role: 'user', transcript });
        break;
      }
      case 'user-llm-text':
        call.emit({
          event: 'turn_committed',
          transcript: readJson(json, words).data.text,
          reason: 'unknown',
        });
        break;
      case 'bot-llm-started':
      case 'bot-llm-stopped':
        this.#isGenerating = type === 'bot-llm-started';
        break;
      case 'bot-llm-text':
        this.#owesSpeech ||= !this.#isSpeaking && /[\p{L}\p{N}]/u.test(readJson(json, words).data.text);
        break;
      case 'bot-tts-text':
        this.#said.push(readJson(json, words).data.text.trim());
        if (!this.#isSpeaking) this.#endSpeech();
        break;
      case 'bot-started-speaking':
        this.#isSpeaking = true;
        this.#owesSpeech = false;
        break;
      case 'bot-stopped-speaking':
        this.#endSpeech();
        break;
      case 'llm-function-call-in-progress':
        this.#startTool(readJson(json, tool).data);
        break;
      case 'llm-function-call-stopped':
        this.#endTool(readJson(json, tool).data);
        break;
      case 'error-response': {
        const { id, data } = readJson(json, refusal);
        const what = REFUSED[id ?? ''];
        if (what) call.fail(configError(`the bot's RTVI answered "${data.error}" to ${what}`));
        break;
      }
      case 'error': {
        const { error: message, fatal } = readJson(json, failure).data;
        this.#owesSpeech = false;
        if (fatal) call.fail(agentError(`the bot's pipeline failed: ${message}`));
        else call.emit({ event: 'error', source: 'pipeline', message });
        break;
      }
      default:
    }
  }

  #endSpeech(): void {
    this.#isSpeaking = false;
    const transcript = this.#said.splice(0).join(' ');
    if (transcript) this.#call.emit({ event: 'transcript_final', role: 'agent', transcript });
  }

  #startTool({
    tool_call_id: call_id,
    function_name: name,
    arguments: args,
  }: z.output<typeof tool>['data']): void {
    this.#running.set(call_id, name ?? '');
    if (name) this.#call.emit({ event: 'tool_execution_started', call_id, name, arguments: args ?? {} });
  }

  #endTool({ tool_call_id: call_id, result, cancelled }: z.output<typeof tool>['data']): void {
    const { clock } = this.#call;
    const name = this.#running.get(call_id) ?? '';
    this.#running.delete(call_id);
    const outcome = cancelled ? { error: 'the tool was cancelled' } : { result: result ?? null };
    const complete = () => this.#call.emit({ event: 'tool_execution_completed', call_id, name, ...outcome });
    if (cancelled || result != null) complete();
    else clock.at(clock.now() + RESULT_LAG, complete);
  }
}
