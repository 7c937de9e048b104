import type { llm } from '@livekit/agents';
import { Dialogue } from '../../llm-fake/dialogue.ts';
import { promptOf } from './chat.ts';
import type { Rig } from './rig.ts';

type ChatOptions = Parameters<llm.LLM['chat']>[0];

/** The scenario's rules as an LLM plugin. */
export function createLlm({ sdk, call }: Rig): llm.LLM {
  const { llm, DEFAULT_API_CONNECT_OPTIONS } = sdk.agents;
  const dialogue = new Dialogue(call);
  let replies = 0;

  class Stream extends llm.LLMStream {
    readonly #toolChoice: unknown;

    constructor(model: llm.LLM, { chatCtx, toolCtx, toolChoice, connOptions }: ChatOptions) {
      super(model, { chatCtx, toolCtx, connOptions: connOptions ?? DEFAULT_API_CONNECT_OPTIONS });
      this.#toolChoice = toolChoice;
    }

    protected run(): Promise<void> {
      return this.#reply().catch((error: unknown) => call.fail(error));
    }

    async #reply(): Promise<void> {
      const { signal } = this.abortController;
      const reply = await dialogue.answer({ ...promptOf(this), toolChoice: this.#toolChoice, signal });
      if (this.closed) return;
      const id = `reply_${++replies}`;
      if (reply.text) this.queue.put({ id, delta: { role: 'assistant', content: reply.text } });
      if (!reply.call) return;
      const { id: callId, name } = reply.call;
      const toolCall = llm.FunctionCall.create({ callId, name, args: JSON.stringify(reply.call.arguments) });
      this.queue.put({ id, delta: { role: 'assistant', toolCalls: [toolCall] } });
    }
  }

  class Llm extends llm.LLM {
    label(): string {
      return 'audiosim.LLM';
    }

    chat(options: ChatOptions): llm.LLMStream {
      return new Stream(this, options);
    }
  }

  return new Llm();
}
