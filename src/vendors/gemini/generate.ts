import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { ChatMessage } from '../../contracts/chat.ts';
import { field } from '../../realtime/detection.ts';
import { isMapping } from '../../scenario/merge.ts';
import { answerChat, fromUser, paired, type PairingRule, wordsFirst } from '../chat.ts';
import { type EventStream, openEvents, parseMessage, Rejection, sendJson } from '../messages.ts';
import type { HttpProtocol } from '../protocol.ts';
import { listIn, resultText } from './fields.ts';

/** Nothing is counted, since nothing is billed. */
const USAGE = { promptTokenCount: 0, candidatesTokenCount: 0, totalTokenCount: 0 };
const STATUSES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
};

const PAIRING: PairingRule = {
  vendor: 'Gemini',
  unanswered: () =>
    'Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.',
  unasked: () => 'Please ensure that function response turn comes immediately after a function call turn.',
};

export function errorBody(code: number, message: string): object {
  return { error: { code, message, status: STATUSES[code] ?? 'INTERNAL' } };
}

function textIn(value: unknown, name: string): string | undefined {
  const text = field(value, name);
  return typeof text === 'string' ? text : undefined;
}

/** Ids are optional. A result with none answers the first call of its name that is still open. */
function plainMessages(contents: readonly unknown[]): ChatMessage[] {
  const open: ChatMessage[] = [];
  let callCount = 0;
  return contents.flatMap((content) => {
    const isModel = field(content, 'role') === 'model';
    const messages = listIn(content, 'parts').flatMap((part): ChatMessage[] => {
      const [call, result] = [field(part, 'functionCall'), field(part, 'functionResponse')];
      const [id, tool] = [textIn(call ?? result, 'id'), textIn(call ?? result, 'name')];
      if (call) {
        const text = JSON.stringify(field(call, 'args') ?? {});
        open.push({ role: 'tool_call', text, tool, id: id ?? `unnamed ${++callCount}` });
        return open.slice(-1);
      }
      if (result) {
        const at = open.findIndex((each) =>
          open.some((any) => any.id === id) ? each.id === id : each.tool === tool,
        );
        const [answered] = at < 0 ? [] : open.splice(at, 1);
        return [{ role: 'tool_result', text: resultText(field(result, 'response')), id: answered?.id }];
      }
      const text = textIn(part, 'text');
      if (!text || field(part, 'thought')) return [];
      return isModel ? [{ role: 'assistant', text }] : fromUser(text);
    });
    return isModel ? wordsFirst(messages) : messages;
  });
}

/** Gemini's own schemas write their types in capitals. */
function jsonSchema(schema: unknown): unknown {
  const lower = (key: string, value: unknown) =>
    key === 'type' && typeof value === 'string' ? value.toLowerCase() : value;
  return schema == null ? undefined : JSON.parse(JSON.stringify(schema, lower));
}

function toolChoiceIn(request: unknown): unknown {
  const config = field(field(request, 'toolConfig'), 'functionCallingConfig');
  const mode = textIn(config, 'mode')?.toLowerCase();
  const [name, ...others] = listIn(config, 'allowedFunctionNames');
  if (mode !== 'any') return mode;
  return name && others.length === 0 ? { function: { name } } : 'required';
}

/** Gemini's `generateContent` and `streamGenerateContent`. */
export const generateContent =
  (isStreamed: boolean): HttpProtocol =>
  async ({ body, query, signal }, response, backing) => {
    const request = parseMessage(body, z.looseObject({}), 'the stand-in LLM');
    const model = query.get('model')!;
    const contents = listIn(request, 'contents');
    const config = field(request, 'generationConfig');
    if (contents.length === 0)
      throw new Rejection('Gemini', "the agent's chat is empty", 'contents is not specified');

    const head = { modelVersion: model, responseId: randomUUID(), usageMetadata: USAGE };
    const chunk = (parts: object[], finishReason?: string) => ({
      candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
      ...head,
    });
    const asEvents = isStreamed && query.get('alt') === 'sse';
    let events: EventStream | undefined;
    const opened = () => (events ??= openEvents(response));
    const system = listIn(field(request, 'systemInstruction'), 'parts').flatMap(
      (part) => textIn(part, 'text') ?? [],
    );
    const schema = jsonSchema(field(config, 'responseJsonSchema') ?? field(config, 'responseSchema'));
    const { text, call, failure } = await answerChat(backing, {
      model,
      messages: paired(
        [
          ...(system.length > 0 ? [{ role: 'system' as const, text: system.join('\n') }] : []),
          ...plainMessages(contents),
        ],
        PAIRING,
      ),
      hasPromptsAsUser: true,
      tools: listIn(request, 'tools')
        .flatMap((tool) => listIn(tool, 'functionDeclarations'))
        .map((tool) => ({
          name: textIn(tool, 'name') ?? '',
          schema: jsonSchema(field(tool, 'parametersJsonSchema') ?? field(tool, 'parameters')),
        })),
      toolChoice: toolChoiceIn(request),
      schema: field(config, 'responseMimeType') === 'application/json' ? (schema ?? {}) : undefined,
      options: isMapping(config) ? config : {},
      onWord: asEvents ? (word) => opened().send(chunk([{ text: word }])) : undefined,
      signal,
    });
    if (failure) {
      const error = errorBody(500, failure);
      return events ? events.send(error).end() : sendJson(response, 500, error);
    }
    const said = asEvents ? '' : text;
    const called = call ? [{ functionCall: { id: call.id, name: call.name, args: call.arguments } }] : [];
    const last = chunk([...(said || !call ? [{ text: said }] : []), ...called], 'STOP');
    return asEvents ? opened().send(last).end() : sendJson(response, 200, isStreamed ? [last] : last);
  };
