import type { llm } from '@livekit/agents';
import { sleep } from '../../clock/clock.ts';
import type { LlmReply, LlmRequest, ToolOutcome } from '../../contracts/parts.ts';
import { configError } from '../../errors/errors.ts';
import { suggest } from '../../scenario/schema/values.ts';
import { notePrompt } from './prompt.ts';
import type { Rig } from './rig.ts';

type ChatOptions = Parameters<llm.LLM['chat']>[0];

/** The scenario's rules as an LLM plugin. A reply depends on the chat alone, since the SDK may ask twice. */
export function createLlm(rig: Rig): llm.LLM {
  const { sdk, call } = rig;
  const { llm, DEFAULT_API_CONNECT_OPTIONS } = sdk.agents;
  /** The caller's message that each tool call was made for. A slow tool may answer after the next one. */
  const turnOfCall = new Map<string, string>();
  let replies = 0;

  /** Nothing, when the agent asks for a reply of its own accord: no turn is waiting for an answer. */
  function pendingTurn(items: readonly llm.ChatItem[]): (LlmRequest & { id: string }) | undefined {
    const turn = items.findLast((item) => item.type === 'message' && item.role === 'user');
    if (turn?.type !== 'message') return undefined;
    const outcomes: ToolOutcome[] = [];
    let answered = false;
    for (const item of items.slice(items.indexOf(turn) + 1)) {
      // Context that the agent inserts for the model was never spoken, and answers nothing.
      if (item.type === 'message' && item.metrics.startedSpeakingAt !== undefined) answered = true;
      if (item.type !== 'function_call_output' || turnOfCall.get(item.callId) !== turn.id) continue;
      outcomes.push(item.isError ? { error: item.output } : { result: parseResult(item.output) });
      answered = false;
    }
    return answered ? undefined : { id: turn.id, heard: turn.textContent ?? '', outcomes };
  }

  async function greet(): Promise<LlmReply> {
    const { greeting } = call.parts.llm;
    const script = call.scenario.llm;
    if (!greeting || script === 'own' || !('think' in script)) return { text: '' };
    await sleep(call.clock, script.think);
    call.emit({ event: 'llm_text', text: greeting });
    return { text: greeting };
  }

  class Stream extends llm.LLMStream {
    readonly #mayCallTools: boolean;

    constructor(model: llm.LLM, { chatCtx, toolCtx, toolChoice, connOptions }: ChatOptions) {
      super(model, { chatCtx, toolCtx, connOptions: connOptions ?? DEFAULT_API_CONNECT_OPTIONS });
      this.#mayCallTools = toolChoice !== 'none';
      notePrompt(rig, this);
    }

    protected async run(): Promise<void> {
      try {
        await this.#reply();
      } catch (error) {
        call.fail(error);
      }
    }

    async #reply(): Promise<void> {
      const turn = pendingTurn(this.chatCtx.items);
      const reply = await (turn
        ? call.parts.llm.respond({ heard: turn.heard, outcomes: turn.outcomes })
        : greet());
      if (this.closed) return;
      const id = `reply_${++replies}`;
      if (reply.text) this.queue.put({ id, delta: { role: 'assistant', content: reply.text } });
      if (!turn || !reply.call || !this.#mayCallTools) return;
      const { name } = reply.call;
      this.#requireTool(name);
      const callId = `call_${replies}`;
      turnOfCall.set(callId, turn.id);
      const toolCall = llm.FunctionCall.create({ callId, name, args: JSON.stringify(reply.call.arguments) });
      this.queue.put({ id, delta: { role: 'assistant', toolCalls: [toolCall] } });
    }

    #requireTool(name: string): void {
      const known = Object.keys(this.toolCtx?.functionTools ?? {});
      if (known.includes(name)) return;
      const advice = known.length > 0 ? suggest(name, known) : 'it has no tools at all';
      throw configError(
        `llm.rules calls ${name}, which is not a tool of the agent that is speaking: ${advice}`,
      );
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

/** The SDK writes a result as JSON, and a tool's progress update as plain text. */
function parseResult(output: string): unknown {
  try {
    return JSON.parse(output);
  } catch {
    return output || null;
  }
}
