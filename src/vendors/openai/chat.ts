import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { ChatMessage } from '../../contracts/chat.ts';
import { schemaIn } from '../../llm-fake/shapes.ts';
import { valueAt } from '../../scenario/merge.ts';
import { answerChat, paired, type PairingRule } from '../chat.ts';
import { errorBody, type EventStream, openEvents, parseMessage, sendError, sendJson } from '../messages.ts';
import type { HttpProtocol } from '../protocol.ts';

const toolCall = z.union([
  z.object({ id: z.string().nullish(), function: z.object({ name: z.string(), arguments: z.string() }) }),
  z
    .object({ id: z.string(), custom: z.object({ name: z.string(), input: z.string() }) })
    .transform(({ id, custom }) => ({ id, function: { name: custom.name, arguments: custom.input } })),
]);
const message = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  tool_calls: z.array(toolCall).nullish(),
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

const PAIRING: PairingRule = {
  vendor: 'OpenAI',
  unanswered: (ids) =>
    "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. " +
    `The following tool_call_ids did not have response messages: ${ids}`,
  unasked: () =>
    "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
};

/** OpenAI's `/v1/chat/completions`, which LiveKit Inference speaks too. */
export const chatCompletions: HttpProtocol = async ({ body, signal }, response, backing) => {
  const parsed = parseMessage(body, request, 'the stand-in LLM');
  const { model, messages, tools, tool_choice, stream, stream_options, ...options } = parsed;

  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };
  const chunk = (fields: object) => ({ ...head, object: 'chat.completion.chunk', ...fields });
  const delta = (fields: object, reason: string | null = null) =>
    chunk({ choices: [{ index: 0, delta: fields, finish_reason: reason }] });
  let events: EventStream | undefined;
  const opened = () =>
    (events ??= openEvents(response, { endsOnDone: true }).send(delta({ role: 'assistant', content: '' })));

  const { text, call, failure } = await answerChat(backing, {
    model,
    messages: paired(messages.flatMap(plainMessages), PAIRING),
    tools: (tools ?? []).flatMap(({ function: tool }) =>
      tool ? { name: tool.name, schema: tool.parameters } : [],
    ),
    toolChoice: valueAt(tool_choice, ['allowed_tools', 'mode']) ?? tool_choice,
    schema: schemaIn(options.response_format),
    options,
    onWord: stream ? (content) => opened().send(delta({ content })) : undefined,
    signal,
  });
  if (failure) return events ? events.send(errorBody(500, failure)).end() : sendError(response, 500, failure);

  const called = call && {
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  };
  const finish_reason = call ? 'tool_calls' : 'stop';
  if (!stream) {
    const content = call && !text ? null : text;
    const answer = { role: 'assistant', content, refusal: null, tool_calls: called && [called] };
    const choices = [{ index: 0, message: answer, logprobs: null, finish_reason }];
    return sendJson(response, 200, { ...head, object: 'chat.completion', choices, usage: USAGE });
  }
  opened()
    .send(
      ...(called ? [delta({ tool_calls: [{ index: 0, ...called }] })] : []),
      delta({}, finish_reason),
      ...(stream_options?.include_usage ? [chunk({ choices: [], usage: USAGE })] : []),
    )
    .end();
};

function plainMessages({ role, content, tool_calls, tool_call_id }: z.output<typeof message>): ChatMessage[] {
  const text =
    typeof content === 'string' ? content : (content ?? []).flatMap((part) => part.text ?? []).join(' ');
  if (role === 'tool') return [{ role: 'tool_result', text, id: tool_call_id ?? undefined }];
  // A result under the older role `function` answers no call of ours.
  if (role !== 'assistant') return [{ role: role === 'user' ? role : 'system', text }];
  const calls = (tool_calls ?? []).map(
    ({ id, function: called }): ChatMessage => ({
      role: 'tool_call',
      text: called.arguments,
      id: id ?? undefined,
      tool: called.name,
    }),
  );
  return text ? [{ role, text }, ...calls] : calls;
}
