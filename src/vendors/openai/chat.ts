import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { ChatMessage } from '../../contracts/chat.ts';
import type { HttpProtocol } from '../protocol.ts';
import { schemaIn } from '../../llm-fake/shapes.ts';
import { errorBody, type EventStream, openEvents, parseMessage, sendError, sendJson } from '../messages.ts';

const calledTool = z.object({ name: z.string(), arguments: z.string() });
const message = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  tool_calls: z.array(z.object({ id: z.string().nullish(), function: calledTool })).nullish(),
  tool_call_id: z.string().nullish(),
});

const request = z.looseObject({
  model: z.string(),
  messages: z.array(message),
  tools: z
    .array(
      z.object({ function: z.object({ name: z.string(), parameters: z.unknown().optional() }).optional() }),
    )
    .nullish(),
  tool_choice: z.unknown().optional(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

/** Nothing is counted, since nothing is billed. */
const USAGE = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };

/** OpenAI's `/v1/chat/completions`, which LiveKit Inference speaks too. */
export const chatCompletions: HttpProtocol = async ({ body, signal }, response, backing) => {
  const parsed = parseMessage(body, request, 'the stand-in LLM');
  const { model, messages, tools, tool_choice, stream, stream_options, ...options } = parsed;
  const functions = (tools ?? []).flatMap((tool) => tool.function ?? []);
  const names = functions.map(({ name }) => name);
  backing.onCalled({ part: 'llm', model, tools: names, options });

  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };
  const chunk = (fields: object) => ({ ...head, object: 'chat.completion.chunk', ...fields });
  const delta = (fields: object, reason: string | null = null) =>
    chunk({ choices: [{ index: 0, delta: fields, finish_reason: reason }] });
  let events: EventStream | undefined;
  const opened = () =>
    (events ??= openEvents(response, { endsOnDone: true }).send(delta({ role: 'assistant', content: '' })));
  const sendWords = (text: string) =>
    opened().send(...(text.match(/\s*\S+/g) ?? []).map((content) => delta({ content })));

  const { text, call, failure } = await backing.chat({
    messages: plainMessages(messages),
    tools: names,
    toolChoice: tool_choice,
    toolSchemas: Object.fromEntries(functions.map(({ name, parameters }) => [name, parameters])),
    schema: schemaIn(options.response_format),
    onText: stream ? sendWords : undefined,
    signal,
  });
  if (failure) return events ? events.send(errorBody(500, failure)).end() : sendError(response, 500, failure);

  const toolCall = call && {
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  };
  const finish_reason = call ? 'tool_calls' : 'stop';
  if (!stream) {
    const content = call && !text ? null : text;
    const answer = { role: 'assistant', content, refusal: null, tool_calls: toolCall && [toolCall] };
    const choices = [{ index: 0, message: answer, logprobs: null, finish_reason }];
    return sendJson(response, 200, { ...head, object: 'chat.completion', choices, usage: USAGE });
  }
  opened()
    .send(
      ...(toolCall ? [delta({ tool_calls: [{ index: 0, ...toolCall }] })] : []),
      delta({}, finish_reason),
      ...(stream_options?.include_usage ? [chunk({ choices: [], usage: USAGE })] : []),
    )
    .end();
};

function plainMessages(messages: readonly z.output<typeof message>[]): ChatMessage[] {
  let tool = '';
  return messages.flatMap(({ role, content, tool_calls, tool_call_id }): ChatMessage[] => {
    const text =
      typeof content === 'string' ? content : (content ?? []).flatMap((part) => part.text ?? []).join(' ');
    if (role === 'tool') return [{ role: 'tool_result', text, id: tool_call_id ?? undefined, tool }];
    if (role !== 'assistant') return [{ role: role === 'user' ? role : 'system', text }];
    const calls = (tool_calls ?? []).map(({ id, function: called }): ChatMessage => {
      tool = called.name;
      return { role: 'tool_call', text: called.arguments, id: id ?? undefined, tool };
    });
    return text ? [{ role, text }, ...calls] : calls;
  });
}
