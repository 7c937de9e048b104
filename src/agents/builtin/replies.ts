import type { HostedCall } from '../../contracts/agent.ts';
import type { LlmRequest, ToolCall, ToolOutcome } from '../../contracts/parts.ts';
import { AudiosimError, messageOf } from '../../errors/errors.ts';
import { endsSentence } from '../../text/words.ts';
import type { Speaker } from './speaker.ts';

const APOLOGY = 'Sorry, I had a problem. Could you say that again?';

interface Reply {
  /** Once a tool has run, the caller is owed its result. */
  owed: boolean;
}

/** Takes each turn through the LLM and its tools to the speaker. */
export class Replies {
  readonly #call: HostedCall;
  readonly #speaker: Speaker;
  readonly #changed: () => void;
  readonly #live = new Set<Reply>();

  constructor(call: HostedCall, speaker: Speaker, changed: () => void) {
    this.#call = call;
    this.#speaker = speaker;
    this.#changed = changed;
  }

  get busy(): boolean {
    return this.#live.size > 0;
  }

  say(text: string): void {
    this.#run(() => this.#speaker.say(text));
  }

  answer(heard: string): void {
    this.#run((reply) => this.#answer(heard, reply));
  }

  /** The caller has taken the floor. */
  interrupt(): void {
    for (const reply of this.#live) if (!reply.owed) this.#live.delete(reply);
    this.#speaker.interrupt();
  }

  close(): void {
    this.#live.clear();
    this.#speaker.close();
  }

  #run(work: (reply: Reply) => Promise<unknown>): void {
    const reply = { owed: false };
    this.#live.add(reply);
    work(reply)
      .then(() => {
        this.#live.delete(reply);
        this.#changed();
      })
      .catch((error: unknown) => this.#call.fail(error));
  }

  async #answer(heard: string, reply: Reply): Promise<void> {
    const outcomes: ToolOutcome[] = [];
    const speeches: Promise<boolean>[] = [];
    while (this.#live.has(reply)) {
      const call = await this.#ask({ heard, outcomes }, reply, speeches);
      if (!call) break;
      if (this.#call.scenario.tools[call.name]?.ends_call) {
        // A caller who cuts into the goodbye has more to say.
        const interrupted = await Promise.all(speeches);
        if (interrupted.includes(true) || !this.#live.has(reply)) return;
      }
      reply.owed = true;
      outcomes.push(await this.#outcomeOf(call));
    }
    await Promise.all(speeches);
  }

  /** Each sentence goes to the speaker as the next one begins. */
  async #ask(request: LlmRequest, reply: Reply, speeches: Promise<boolean>[]): Promise<ToolCall | undefined> {
    let sentence = '';
    const say = (text: string) => this.#live.has(reply) && speeches.push(this.#speaker.say(text, reply.owed));
    const onText = (text: string) => {
      const isWhole = endsSentence(sentence);
      if (isWhole) say(sentence);
      sentence = isWhole ? text.trimStart() : sentence + text;
    };
    try {
      const { call } = await this.#call.parts.llm.respond({ ...request, onText });
      return say(sentence) ? call : undefined;
    } catch (error) {
      if (error instanceof AudiosimError) throw error;
      this.#call.emit({ event: 'error', source: 'llm', message: messageOf(error) });
      say(APOLOGY);
      return undefined;
    }
  }

  async #outcomeOf(call: ToolCall): Promise<ToolOutcome> {
    try {
      return { result: await this.#call.parts.tools.call(call) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }
}
