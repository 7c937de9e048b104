import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import type { Backing, ChatMessage, Vendor } from './backing.ts';
import { parseMessage, sendEvents, sendJson } from './messages.ts';

const message = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  tool_calls: z
    .array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) }))
    .nullish(),
  tool_call_id: z.string().nullish(),
});

const request = z.looseObject({
  model: z.string(),
  messages: z.array(message),
  tools: z.array(z.object({ function: z.object({ name: z.string() }).optional() })).nullish(),
  tool_choice: z.unknown().optional(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

/** Nothing is counted, since nothing is billed. */
const USAGE = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };

/** OpenAI's `/v1/chat/completions`, which LiveKit Inference speaks too. */
export async function chatCompletions(
  body: Buffer,
  response: ServerResponse,
  backing: Backing,
  vendor: Vendor,
): Promise<void> {
  const { model, messages, tools, tool_choice, stream, stream_options, ...options } = parseMessage(
    body,
    request,
    'the stand-in LLM',
  );
  const names = (tools ?? []).flatMap((tool) => tool.function?.name ?? []);
  backing.onCalled({ part: 'llm', vendor, model, tools: names, options });
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const { text, call } = await backing.chat({
    messages: messages.map(readMessage),
    tools: names,
    mayCallTools: tool_choice !== 'none',
    signal: gone.signal,
  });

  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };
  const toolCall = call && {
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  };
  const finish_reason = call ? 'tool_calls' : 'stop';
  if (!stream) {
    const answer = {
      role: 'assistant',
      content: call && !text ? null : text,
      refusal: null,
      tool_calls: toolCall && [toolCall],
    };
    const choices = [{ index: 0, message: answer, logprobs: null, finish_reason }];
    return sendJson(response, 200, { ...head, object: 'chat.completion', choices, usage: USAGE });
  }
  const chunk = (fields: object) => ({ ...head, object: 'chat.completion.chunk', ...fields });
  const delta = (fields: object, reason: string | null = null) =>
    chunk({ choices: [{ index: 0, delta: fields, finish_reason: reason }] });
  sendEvents(response, [
    delta({ role: 'assistant', content: '' }),
    ...(text.match(/\s*\S+/g) ?? []).map((content) => delta({ content })),
    ...(toolCall ? [delta({ tool_calls: [{ index: 0, ...toolCall }] })] : []),
    delta({}, finish_reason),
    ...(stream_options?.include_usage ? [chunk({ choices: [], usage: USAGE })] : []),
  ]);
}

function readMessage({ role, content, tool_calls, tool_call_id }: z.output<typeof message>): ChatMessage {
  return {
    role: role === 'developer' ? 'system' : role,
    text: typeof content === 'string' ? content : (content ?? []).flatMap(({ text }) => text ?? []).join(' '),
    calls: (tool_calls ?? []).map(({ function: { name, arguments: json } }) => ({ name, json })),
    callId: tool_call_id ?? undefined,
  };
}
