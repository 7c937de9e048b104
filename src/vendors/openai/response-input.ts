import { z } from 'zod';
import type { ChatMessage } from '../../contracts/chat.ts';
import { isMapping, valueAt } from '../../scenario/merge.ts';
import { paired, type PairingRule, type WireChat } from '../chat.ts';

const text = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().nullish() }))
    .transform((parts) => parts.flatMap((part) => part.text ?? []).join(' ')),
]);
const item = z.looseObject({
  type: z.string().nullish(),
  id: z.string().nullish(),
  role: z.enum(['system', 'developer', 'user', 'assistant']).optional(),
  content: text.nullish(),
  call_id: z.string().nullish(),
  name: z.string().nullish(),
  arguments: z.unknown().optional(),
  output: text.nullish().catch(''),
});
export type Item = z.output<typeof item>;

export const responseRequest = z.looseObject({
  model: z.string().default(''),
  input: z
    .union([z.string().transform((content): Item[] => [{ role: 'user', content }]), z.array(item)])
    .default([]),
  instructions: z.string().nullish(),
  tools: z.array(z.looseObject({ type: z.string(), name: z.string().optional() })).nullish(),
  previous_response_id: z.string().nullish(),
  stream: z.boolean().nullish(),
});
export type ResponseRequest = z.output<typeof responseRequest>;

const PAIRING: PairingRule = {
  vendor: 'OpenAI',
  allowsGap: true,
  unanswered: (ids) => `No tool output found for function call ${ids}.`,
  unasked: (id) => `No tool call found for function call output with call_id ${id}.`,
};

/** Items of other types, such as reasoning, say nothing to the dialogue. */
function plainMessages({ type, role, content, call_id, name, arguments: args, output }: Item): ChatMessage[] {
  const id = call_id ?? undefined;
  if (type === 'function_call') return [{ role: 'tool_call', text: String(args), id, tool: name ?? '' }];
  if (type === 'function_call_output') return [{ role: 'tool_result', text: output ?? '', id }];
  return role && content ? [{ role: role === 'developer' ? 'system' : role, text: content }] : [];
}

/** `items` are the request's own, after those of the responses that it continues. */
export function chatIn(
  request: ResponseRequest,
  items: readonly Item[],
): Omit<WireChat, 'onWord' | 'signal'> {
  const { model, instructions, tools, tool_choice: choice, ...rest } = request;
  const {
    input: _input,
    previous_response_id: _id,
    stream: _stream,
    type: _type,
    event_id: _event,
    ...options
  } = rest;
  const system: Item[] = instructions ? [{ role: 'system', content: instructions }] : [];
  const format = valueAt(options.text, ['format']);
  return {
    model,
    messages: paired([...system, ...items].flatMap(plainMessages), PAIRING),
    tools: (tools ?? []).flatMap(({ type, name, parameters: schema }) =>
      type === 'function' && name ? { name, schema } : [],
    ),
    toolChoice: !isMapping(choice) ? choice : choice.type === 'function' ? { function: choice } : choice.mode,
    schema: isMapping(format) && format.type !== 'text' ? (format.schema ?? {}) : undefined,
    options,
  };
}
