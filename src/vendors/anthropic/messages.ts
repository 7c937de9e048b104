import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { ChatMessage } from '../../contracts/chat.ts';
import { valueAt } from '../../scenario/merge.ts';
import { answerChat, fromUser, paired, type PairingRule, wordsFirst } from '../chat.ts';
import { type EventStream, openEvents, parseMessage, Rejection, sendJson } from '../messages.ts';
import type { HttpProtocol } from '../protocol.ts';

/** Nothing is counted, since nothing is billed. */
const USAGE = { input_tokens: 0, output_tokens: 0 };

const text = z.union([
  z.string(),
  z.array(z.unknown()).transform((blocks) => {
    const texts = blocks.map((block) => valueAt(block, ['text']));
    // LiveKit passes on a result that is a list as if it were a list of blocks.
    return texts.some((each) => typeof each === 'string') ? texts.join(' ').trim() : JSON.stringify(blocks);
  }),
]);
const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
  content: text.optional().catch(''),
});
type Block = z.output<typeof block>;
const message = z.object({
  role: z.enum(['user', 'assistant', 'system']),
  content: z.union([
    z.string().transform((words): Block[] => [{ type: 'text', text: words }]),
    z.array(block),
  ]),
});
const request = z.looseObject({
  model: z.string(),
  max_tokens: z.int().min(0),
  system: text.nullish(),
  messages: z.array(message).min(1, 'at least one message is required'),
  tools: z.array(z.object({ name: z.string().optional(), input_schema: z.unknown().optional() })).nullish(),
  tool_choice: z
    .object({ type: z.enum(['auto', 'any', 'tool', 'none']), name: z.string().optional() })
    .nullish(),
  stream: z.boolean().nullish(),
});

const PAIRING: PairingRule = {
  vendor: 'Anthropic',
  unanswered: (ids) =>
    `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${ids}. ` +
    'Each `tool_use` block must have a corresponding `tool_result` block in the next message.',
  unasked: (id) =>
    `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}. ` +
    'Each `tool_result` block must have a corresponding `tool_use` block in the previous message.',
};

export function errorBody(status: number, reason: string): object {
  const type = status === 404 ? 'not_found_error' : status < 500 ? 'invalid_request_error' : 'api_error';
  return { type: 'error', error: { type, message: reason } };
}

function plainMessages({ role, content }: z.output<typeof message>): ChatMessage[] {
  const messages = content.flatMap((each): ChatMessage[] => {
    if (each.type === 'tool_use')
      return [{ role: 'tool_call', text: JSON.stringify(each.input ?? {}), id: each.id, tool: each.name }];
    if (each.type === 'tool_result')
      return [{ role: 'tool_result', text: each.content ?? '', id: each.tool_use_id }];
    if (each.type !== 'text') return [];
    if (role === 'user' && !each.text)
      throw new Rejection(
        'Anthropic',
        "the agent's chat has an empty message",
        'messages: text content blocks must be non-empty',
      );
    return role === 'user' ? fromUser(each.text!) : [{ role, text: each.text ?? '' }];
  });
  return role === 'assistant' ? wordsFirst(messages) : messages;
}

/** Anthropic's `/v1/messages`. */
export const createMessage: HttpProtocol = async ({ body, signal }, response, backing) => {
  const parsed = parseMessage(body, request, 'the stand-in LLM');
  const { model, system, messages, tools, tool_choice: choice, stream, ...options } = parsed;
  const head = {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model,
    stop_sequence: null,
    usage: USAGE,
  };
  let events: EventStream | undefined;
  let hasText = false;
  const opened = () =>
    (events ??= openEvents(response, { isNamed: true }).send({
      type: 'message_start',
      message: { ...head, content: [], stop_reason: null },
    }));
  const onWord = (word: string) => {
    if (!hasText)
      opened().send({ type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } });
    hasText = true;
    opened().send({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: word } });
  };

  const answer = await answerChat(backing, {
    model,
    messages: paired(
      [...(system ? [{ role: 'system' as const, text: system }] : []), ...messages.flatMap(plainMessages)],
      PAIRING,
    ),
    hasPromptsAsUser: true,
    tools: (tools ?? []).flatMap(({ name, input_schema: schema }) =>
      name && schema ? { name, schema } : [],
    ),
    toolChoice:
      choice?.type === 'tool' ? { function: choice } : choice?.type === 'any' ? 'required' : choice?.type,
    schema:
      valueAt(options, ['output_config', 'format', 'schema']) ??
      valueAt(options, ['output_format', 'schema']),
    options,
    onWord: stream ? onWord : undefined,
    signal,
  });
  if (answer.failure) {
    const error = errorBody(500, answer.failure);
    return events ? events.send(error).end() : sendJson(response, 500, error);
  }

  const { call } = answer;
  const used = call && { type: 'tool_use', id: call.id, name: call.name, input: call.arguments };
  const stop_reason = call ? 'tool_use' : 'end_turn';
  if (!stream) {
    const content = [...(answer.text ? [{ type: 'text', text: answer.text }] : []), ...(used ? [used] : [])];
    return sendJson(response, 200, { ...head, content, stop_reason });
  }
  if (hasText) opened().send({ type: 'content_block_stop', index: 0 });
  if (used) {
    const index = Number(hasText);
    opened().send(
      { type: 'content_block_start', index, content_block: { ...used, input: {} } },
      {
        type: 'content_block_delta',
        index,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(used.input) },
      },
      { type: 'content_block_stop', index },
    );
  }
  opened()
    .send(
      { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: USAGE },
      { type: 'message_stop' },
    )
    .end();
};
