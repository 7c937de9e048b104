import type { llm } from '@livekit/agents';
import type { PromptMessage } from '../../trace/notes.ts';
import type { Rig } from './rig.ts';

/** Notes what the agent hands its LLM, for the debugger's history. */
export function notePrompt({ call }: Rig, { chatCtx, toolCtx }: llm.LLMStream): void {
  const messages = chatCtx.items.flatMap(asMessage);
  const instructions = messages[0]?.role === 'system' ? messages.shift()!.text : '';
  const tools = Object.keys(toolCtx?.functionTools ?? {});
  call.trace.note({ note: 'llm_prompt', instructions, tools, messages });
}

function asMessage(item: llm.ChatItem): PromptMessage[] {
  switch (item.type) {
    case 'message':
      return [{ role: item.role === 'developer' ? 'system' : item.role, text: item.textContent ?? '' }];
    case 'function_call':
      return [{ role: 'tool_call', text: `${item.name} ${item.args}` }];
    case 'function_call_output':
      return [{ role: 'tool_result', text: `${item.name} ${item.output}` }];
    default:
      return [];
  }
}
