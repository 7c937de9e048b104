import { AsyncLocalStorage } from 'node:async_hooks';
import type { llm, voice } from '@livekit/agents';
import type { ChatRequest } from '../../contracts/chat.ts';
import type { Dialogue } from '../../llm-fake/dialogue.ts';
import { schemaIn } from '../../llm-fake/shapes.ts';
import { isConversation, promptOf } from './chat.ts';
import type { Rig } from './rig.ts';
import { functionToolsOf, keepingId } from './versions.ts';

type ChatOptions = Parameters<llm.LLM['chat']>[0];

const inLlmNode = new AsyncLocalStorage<true>();

/** Whatever asks the LLM outside `llmNode` is not making a reply. */
export function markReplies(rig: Rig, agent: voice.Agent): void {
  const node = agent.llmNode.bind(agent);
  rig.patch(agent, 'llmNode', (...args) => inLlmNode.run(true, node, ...args));
}

/** The scenario's rules as an LLM plugin. */
export function createLlm({ sdk, call }: Rig, dialogue: Dialogue): llm.LLM {
  const { llm, APIConnectionError, DEFAULT_API_CONNECT_OPTIONS } = sdk.agents;
  let replies = 0;

  class Stream extends llm.LLMStream {
    readonly #options: Partial<ChatRequest>;

    constructor(model: llm.LLM, { chatCtx, toolCtx, toolChoice, connOptions, extraKwargs }: ChatOptions) {
      super(model, { chatCtx, toolCtx, connOptions: connOptions ?? DEFAULT_API_CONNECT_OPTIONS });
      const isForced = toolChoice && toolChoice !== 'auto' && toolChoice !== 'none';
      const forced = Object.entries(isForced ? functionToolsOf(this.toolCtx) : {});
      this.#options = {
        toolChoice,
        toolSchemas: Object.fromEntries(
          forced.map(([name, tool]) => [name, llm.toJsonSchema(tool.parameters)]),
        ),
        schema: schemaIn(extraKwargs?.response_format),
        isSide: !inLlmNode.getStore() && !isConversation(chatCtx),
      };
    }

    protected async run(): Promise<void> {
      const id = `reply_${++replies}`;
      const send = (delta: object) =>
        this.closed || this.queue.put({ id, delta: { role: 'assistant', ...delta } });
      const { signal } = this.abortController;
      const reply = await dialogue
        .answer({ ...promptOf(this), ...this.#options, onText: (content) => send({ content }), signal })
        .catch((error: unknown) => call.fail(error));
      // As the SDK's plugins have it: once words are out, a second try would repeat them.
      if (reply?.failure)
        throw new APIConnectionError({ message: reply.failure, options: { retryable: !reply.text } });
      if (!reply?.call) return;
      const { id: callId, name } = reply.call;
      send({
        toolCalls: [
          llm.FunctionCall.create({ ...keepingId(callId), name, args: JSON.stringify(reply.call.arguments) }),
        ],
      });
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
