import type { Mapping } from '../scenario/merge.ts';
import { field, geminiDetection, GUESSED, openAiDetection } from './detection.ts';
import type { Command, RealtimeEvent, Settings } from './messages.ts';
import type { RealtimeModel } from './model.ts';
import type { Rejection } from './rejections.ts';
import type { RealtimeSession } from './session.ts';

/** What a framework's class for a vendor's realtime model declares. */
export interface Declared {
  /** Whether the model ends the turns. */
  readonly detects: boolean;
  readonly speaks: boolean;
  readonly transcribes: boolean;
  readonly truncates: boolean;
  /** Whether it answers a tool's result without being asked. */
  readonly repliesToTools: boolean;
  /** Of its options, those for OpenAI's `turn_detection` or Gemini's `realtime_input_config`, if it has either. */
  readonly options: { readonly openai?: Mapping | null; readonly gemini?: Mapping | null };
}

function settingsOf({ detects, speaks, transcribes, truncates, options: { openai, gemini } }: Declared) {
  const api = gemini !== undefined ? 'gemini' : openai === null || field(openai, 'type') ? 'openai' : 'other';
  const own =
    api === 'gemini' ? geminiDetection(gemini) : api === 'openai' ? openAiDetection(openai!) : GUESSED;
  // A VAD that starts no response only tells of speech, and the framework commits the turns.
  const detection = detects || own?.responds === false ? own : null;
  return { api, detection, speaks, transcribes, isTruncatedByAgent: truncates } satisfies Partial<Settings>;
}

/** A session as a framework's plugin drives it, where the vendor's own protocol is not spoken. */
export class PluginSession {
  readonly #session: RealtimeSession;
  #declared: Declared;

  constructor(model: RealtimeModel, declared: Declared, listener: (event: RealtimeEvent) => void) {
    this.#declared = declared;
    this.#session = model.open(settingsOf(declared), (event) => {
      const { api, detection } = this.#session.settings;
      // A framework stops its reply at this event, and only OpenAI sends it for speech that does not interrupt.
      if (event.kind.startsWith('speech_') && api !== 'openai' && !detection?.interrupts) return;
      listener(event);
    });
  }

  declare(declared: Declared): void {
    this.#declared = declared;
    this.#session.send({ kind: 'configure', settings: settingsOf(declared) });
  }

  push(pcm: Int16Array, rateHz: number): void {
    this.#session.push(pcm, rateHz);
  }

  /** Holds back what the plugins do. `isSilent` marks a tool's result that wants no reply. */
  send(command: Command & { readonly isSilent?: boolean }): Rejection | undefined {
    const session = this.#session;
    if (command.kind === 'commit' && !session.hasAudio) return undefined;
    if (command.kind === 'respond' && session.settings.api !== 'openai')
      return session.send({ ...command, ifBusy: 'replace' });
    const rejection = session.send(command);
    const isResult = command.kind === 'add' && command.item.role === 'tool_result';
    const isNews =
      isResult && !rejection && !command.isSilent && session.conversation.isOwnCall(command.item.callId!);
    if (isNews && this.#declared.repliesToTools) session.send({ kind: 'respond', ifBusy: 'wait' });
    return rejection;
  }

  close(): void {
    this.#session.close();
  }
}
