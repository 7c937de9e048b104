import type { llm } from '@livekit/agents';
import type { ChatMessage, Prompt } from '../../contracts/chat.ts';
import { INSTRUCTIONS_ID, RUNNING } from './internals.ts';
import { functionToolsOf, givenIdsIn } from './versions.ts';

/** What the agent hands its LLM, as plain messages. */
export function promptOf({ chatCtx, toolCtx }: llm.LLMStream): Prompt {
  const running = new Set(
    chatCtx.items.flatMap((item) =>
      item.type === 'function_call' && item.extra[RUNNING] ? item.callId : [],
    ),
  );
  const givenIds = givenIdsIn(chatCtx);
  const messages = chatCtx.items
    .flatMap(asMessage)
    .map((message) => (running.has(message.id ?? '') ? { ...message, outcome: undefined } : message))
    .map((message) => ({ ...message, id: givenIds.get(message.id) ?? message.id }));
  return { messages, tools: Object.keys(functionToolsOf(toolCtx)) };
}

/** Whether it is the agent's own chat, with no question of the agent's put at its end. */
export function isConversation({ items }: llm.ChatContext): boolean {
  const asked = items.findLast(
    (item): item is llm.ChatMessage => item.type === 'message' && item.role === 'user',
  );
  const isCallers = !asked || asked.transcriptConfidence !== undefined;
  return isCallers && items.some(({ id }) => id === INSTRUCTIONS_ID);
}

export function asMessage(item: llm.ChatItem): ChatMessage[] {
  switch (item.type) {
    case 'message': {
      const role = item.role === 'developer' ? 'system' : item.role;
      // A typed turn has no times, and is the caller's all the same.
      const spoken = role === 'user' ? undefined : item.metrics.startedSpeakingAt !== undefined;
      return [{ role, text: item.textContent ?? '', id: item.id, spoken }];
    }
    case 'function_call':
      return [{ role: 'tool_call', text: item.args, id: item.callId, tool: item.name }];
    case 'function_call_output': {
      const outcome = item.isError ? { error: item.output } : { result: parseResult(item.output) };
      return [{ role: 'tool_result', text: item.output, id: item.callId, tool: item.name, outcome }];
    }
    default:
      return [];
  }
}

/** The SDK writes a result as JSON, and a tool's progress update as plain text. */
function parseResult(output: string): unknown {
  try {
    return JSON.parse(output);
  } catch {
    return output || null;
  }
}
