// What a client of OpenAI's Realtime API may send. Fields that decide nothing here pass unchecked.
import { z } from 'zod';
import { attempt } from '../../errors/errors.ts';
import type { Item } from '../../realtime/messages.ts';
import type { Rejection } from '../../realtime/rejections.ts';
import { valueAt } from '../../scenario/merge.ts';

/** The names of the beta interface, which the API no longer takes. */
const BETA_NAMES =
  'modalities voice turn_detection input_audio_format output_audio_format input_audio_transcription temperature';

const format = z.union([
  z.looseObject({
    type: z.literal('audio/pcm').default('audio/pcm'),
    rate: z.literal(24_000).default(24_000),
  }),
  z.object({ type: z.enum(['audio/pcmu', 'audio/pcma']) }),
]);
const ms = z.int().min(0).nullish();
const turnDetection = z.looseObject({
  type: z.enum(['server_vad', 'semantic_vad']),
  eagerness: z.enum(['low', 'medium', 'high', 'auto']).nullish(),
  silence_duration_ms: ms,
  prefix_padding_ms: ms,
  idle_timeout_ms: ms,
});
const generation = {
  instructions: z.string().nullish(),
  output_modalities: z.tuple([z.enum(['audio', 'text'])]).nullish(),
  tools: z.array(z.looseObject({ type: z.string().nullish(), name: z.string().nullish() })).nullish(),
  tool_choice: z.unknown().optional(),
};

const session = z.looseObject({
  type: z.enum(['realtime', 'transcription']),
  ...generation,
  audio: z
    .looseObject({
      input: z.looseObject({ format: format.nullish(), turn_detection: turnDetection.nullish() }).nullish(),
      output: z.looseObject({ format: format.nullish() }).nullish(),
    })
    .nullish(),
});

const part = z.looseObject({
  type: z.string(),
  text: z.string().nullish(),
  transcript: z.string().nullish(),
});
const id = z.string().nullish();
const item = z.discriminatedUnion('type', [
  z.looseObject({
    type: z.literal('message'),
    id,
    role: z.enum(['user', 'assistant', 'system']),
    content: z.array(part),
  }),
  z.looseObject({
    type: z.literal('function_call'),
    id,
    call_id: id,
    name: z.string(),
    arguments: z.string(),
  }),
  z.looseObject({ type: z.literal('function_call_output'), id, call_id: z.string(), output: z.string() }),
]);

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const clientEvent = z.discriminatedUnion('type', [
  event('session.update', { session }),
  event('input_audio_buffer.append', { audio: z.base64() }),
  event('input_audio_buffer.commit', {}),
  event('input_audio_buffer.clear', {}),
  event('conversation.item.create', { item, previous_item_id: id }),
  event('conversation.item.retrieve', { item_id: z.string() }),
  event('conversation.item.delete', { item_id: z.string() }),
  event('conversation.item.truncate', {
    item_id: z.string(),
    content_index: z.int(),
    audio_end_ms: z.int().min(0),
  }),
  event('response.create', {
    response: z
      .looseObject({
        ...generation,
        conversation: z.string().nullish(),
        input: z
          .array(z.union([item, z.object({ type: z.literal('item_reference'), id: z.string() })]))
          .nullish(),
        metadata: z.unknown().optional(),
      })
      .nullish(),
  }),
  event('response.cancel', { response_id: id }),
]);

export type ClientEvent = z.output<typeof clientEvent>;
export type WireItem = z.output<typeof item>;
export type Generation = z.output<z.ZodObject<typeof generation>>;

function invalid(type: unknown, code: string, message: string, param?: string): Rejection {
  const what = typeof type === 'string' ? type.slice(0, 60) : 'message';
  const cause = what === 'conversation.item.truncate' ? 'truncation' : 'vendor_error';
  return { code, message, param, effect: `the agent's ${what} had no effect`, cause };
}

export function readClientEvent(
  bytes: Buffer,
): { eventId: unknown } & ({ event: ClientEvent } | { rejection: Rejection }) {
  const sent = attempt((): unknown => JSON.parse(bytes.toString()));
  const [eventId, type] = [valueAt(sent, ['event_id']) ?? null, valueAt(sent, ['type'])];
  if (sent === undefined)
    return { eventId, rejection: invalid(type, 'invalid_json', 'The message could not be parsed as JSON.') };
  const parsed = clientEvent.safeParse(sent);
  const beta = BETA_NAMES.split(' ').find((name) => valueAt(sent, ['session', name]) !== undefined);
  if (beta) {
    const rejection = invalid(
      type,
      'unknown_parameter',
      `Unknown parameter: 'session.${beta}'.`,
      `session.${beta}`,
    );
    return {
      eventId,
      rejection: { ...rejection, effect: `${rejection.effect}, since it is written for the beta interface` },
    };
  }
  if (parsed.success) return { eventId, event: parsed.data };
  const { path, message } = parsed.error.issues[0]!;
  const param = path.join('.');
  const rejection =
    valueAt(sent, path as string[]) === undefined
      ? invalid(type, 'missing_required_parameter', `Missing required parameter: '${param}'.`, param)
      : invalid(type, 'invalid_value', `Invalid value for '${param}': ${message}`, param);
  return { eventId, rejection };
}

export function plainItem(sent: WireItem, itemId: string): Item {
  if (sent.type === 'function_call_output')
    return { id: itemId, role: 'tool_result', text: sent.output, callId: sent.call_id };
  if (sent.type === 'function_call')
    return {
      id: itemId,
      role: 'tool_call',
      text: sent.arguments,
      callId: sent.call_id ?? itemId,
      tool: sent.name,
    };
  const text = sent.content.flatMap((each) => each.text ?? each.transcript ?? []).join(' ');
  return { id: itemId, role: sent.role, text };
}
