// What every chat protocol shares. Each converts to plain messages, and the one dialogue answers.
import type { ChatAnswer, ChatMessage, ChatRequest } from '../contracts/chat.ts';
import { attempt, configError } from '../errors/errors.ts';
import { emptiest } from '../llm-fake/shapes.ts';
import { isMapping } from '../scenario/merge.ts';
import { Rejection } from './messages.ts';
import type { Backing } from './protocol.ts';

/** What LiveKit adds where a vendor wants a message from the user. */
const FILLER = /^(\.|\(empty\))$/;
const INSTRUCTIONS = /^<instructions>\n(.*)\n<\/instructions>$/s;
/** How Pipecat reports on a tool that runs in the background. */
const TOOL_REPORT = /^\{\s*"type":\s*"async_tool"/;
const SPOKEN_FIELD = /response|reply|answer|message|speech|say|text|content/i;

export interface WireChat
  extends Pick<ChatRequest, 'messages' | 'toolChoice' | 'schema' | 'signal' | 'hasPromptsAsUser'> {
  readonly model: string;
  readonly tools: readonly { readonly name: string; readonly schema: unknown }[];
  /** The rest of the request, for the trace. */
  readonly options: Record<string, unknown>;
  /** Gets the reply word by word, if it is streamed. */
  readonly onWord: ((word: string) => void) | undefined;
}

export async function answerChat(backing: Backing, chat: WireChat): Promise<ChatAnswer> {
  const { model, tools, options, onWord, ...request } = chat;
  const { schema, toolChoice } = request;
  const names = tools.map(({ name }) => name);
  backing.onCalled({ part: 'llm', model, tools: names, options });
  const sendWords = (text: string) => text.match(/\s*\S+(?:\s+$)?/g)?.forEach((word) => onWord?.(word));
  const answer = await backing.chat({
    ...request,
    tools: names,
    toolSchemas: Object.fromEntries(tools.map((tool) => [tool.name, tool.schema])),
    // Text that must fit a schema is sent once it is whole.
    onText: onWord && (schema === undefined ? sendWords : () => {}),
  });
  if (answer.failure || answer.call || request.signal.aborted) return answer;
  if (answer.text && (toolChoice === 'required' || isMapping(toolChoice))) {
    throw configError(
      `the agent requires its LLM to call a tool, and the scenario answers with words alone: give this turn a rule that calls ${names.join(' or ')}`,
    );
  }
  if (schema === undefined) return answer;
  const text = fitted(answer.text, schema);
  sendWords(text);
  return { ...answer, text };
}

/** Words that are not JSON go in the field that looks meant for them, or else in the last that takes text. */
function fitted(text: string, schema: unknown): string {
  if (isMapping(attempt((): unknown => JSON.parse(text)))) return text;
  const blank = emptiest(schema);
  if (!isMapping(blank)) return JSON.stringify(typeof blank === 'string' ? text : blank);
  const open = Object.keys(blank).filter((key) => blank[key] === '');
  const field =
    open.find((key) => SPOKEN_FIELD.test(key)) ??
    open.at(-1) ??
    (Object.keys(blank).length === 0 ? 'response' : undefined);
  return JSON.stringify(field === undefined ? blank : { ...blank, [field]: text });
}

/** For a protocol with no system role inside the chat, where frameworks send their own notes as the user's. */
export function fromUser(text: string): ChatMessage[] {
  if (FILLER.test(text)) return [];
  const instructions = INSTRUCTIONS.exec(text)?.[1] ?? (TOOL_REPORT.test(text) ? text : undefined);
  return [instructions === undefined ? { role: 'user', text } : { role: 'system', text: instructions }];
}

/** A vendor's words for the two ways in which tool calls and their results can fail to pair up. */
export interface PairingRule {
  readonly vendor: string;
  /** Whether other messages may come between a call and its result. */
  readonly allowsGap?: true;
  unanswered(ids: string): string;
  unasked(id: string): string;
}

/** Throws the vendor's rejection. Otherwise gives the messages, each result with its tool's name. */
export function paired(messages: readonly ChatMessage[], rule: PairingRule): ChatMessage[] {
  const waiting = new Map<string | undefined, string | undefined>();
  const expectNoneWaiting = () => {
    if (waiting.size === 0) return;
    const cause = `the agent's chat has a call of ${[...waiting.values()].join(' and ')} with no result after it`;
    throw new Rejection(rule.vendor, cause, rule.unanswered([...waiting.keys()].join(', ')));
  };
  const named = messages.map((message, index) => {
    const { role, id } = message;
    if (role === 'tool_result') {
      const tool = waiting.get(id);
      if (waiting.delete(id)) return { ...message, tool };
      throw new Rejection(
        rule.vendor,
        "the agent's chat has a tool's result with no call before it",
        rule.unasked(id ?? ''),
      );
    }
    const isSameReply = messages[index - 1]?.role === 'tool_call' && role === 'tool_call';
    if (!rule.allowsGap && !isSameReply) expectNoneWaiting();
    if (role === 'tool_call') waiting.set(id, message.tool);
    return message;
  });
  expectNoneWaiting();
  return named;
}

/** Within one reply, puts its words before its tool calls. */
export function wordsFirst(reply: readonly ChatMessage[]): ChatMessage[] {
  const text = reply.flatMap((message) => (message.role === 'assistant' ? message.text : [])).join(' ');
  const calls = reply.filter(({ role }) => role === 'tool_call');
  return text.trim() ? [{ role: 'assistant', text }, ...calls] : calls;
}
