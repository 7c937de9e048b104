import type { Chat, Context } from './context.ts';
import type { RealtimeEvent, Settings } from './messages.ts';
import { noteRejection, type Rejection } from './rejections.ts';
import { refuseStreamKeys } from './scenario-keys.ts';
import { RealtimeSession } from './session.ts';

const BLANK = { instructions: '', tools: [], toolChoice: undefined, awaitsPlayback: false };

/** The speech-to-speech model of one call, made of its STT, VAD, scripted LLM and voice. */
export class RealtimeModel {
  readonly #context: Context;
  #ids = 0;

  constructor(call: Omit<Context, 'chat' | 'newId'>, chat: Chat) {
    const { clock, trace, parts, scenario, plan } = call;
    const fail = (error: unknown) => call.fail(error);
    this.#context = { clock, trace, parts, scenario, plan, fail, chat, newId: (kind) => this.newId(kind) };
  }

  newId(kind: string): string {
    return `${kind}_audiosim_${++this.#ids}`;
  }

  /** Throws if the scenario has a key that cannot apply to a realtime model. */
  open(
    settings: Omit<Settings, keyof typeof BLANK> & Partial<Settings>,
    listener: (event: RealtimeEvent) => void,
  ): RealtimeSession {
    refuseStreamKeys(this.#context);
    this.#context.trace.note({ note: 'realtime_opened' });
    return new RealtimeSession(this.#context, { ...BLANK, ...settings }, listener);
  }

  /** For a message that a protocol turns down before any session sees it. */
  reject(rejection: Rejection): Rejection {
    noteRejection(this.#context.trace, rejection);
    return rejection;
  }
}
