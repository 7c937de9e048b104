import type { Prompt } from '../contracts/chat.ts';
import type { Recorder } from '../trace/recorder.ts';

/** Notes what the agent hands its LLM, scripted or its own, for the debugger's history. */
export function notePrompt(trace: Recorder, { messages: chat, tools }: Prompt): void {
  const messages = chat.map(({ role, text, tool }) => ({
    role,
    text: tool === undefined ? text : `${tool} ${text}`,
  }));
  const instructions = messages[0]?.role === 'system' ? messages.shift()!.text : '';
  trace.note({ note: 'llm_prompt', instructions, tools, messages });
}
