import type { ChatRequest } from '../contracts/chat.ts';
import type { LlmReply } from '../contracts/parts.ts';
import { withoutSecrets } from '../files/secrets.ts';
import { isMapping, valueAt } from '../scenario/merge.ts';
import type { Recorder } from '../trace/recorder.ts';
import type { Match, Script } from './script.ts';
import { choicesIn, emptiest } from './shapes.ts';

const HARMLESS_TEXT = 'Nothing to note.';
const SHOWN_CHARACTERS = 200;

function textOf({ messages }: ChatRequest, ...roles: string[]): string {
  return messages.flatMap(({ role, text }) => (roles.includes(role) ? text : [])).join('\n');
}

/** The tool that must be called, if one must. */
function forcedTool({ toolChoice, tools }: ChatRequest): string | undefined {
  const named = valueAt(toolChoice, ['function', 'name']);
  if (typeof named === 'string') return named;
  return toolChoice === 'required' ? tools[0] : undefined;
}

/** Requests about the call, such as a classifier's or a summary's, whose answers the caller never hears. */
export class SideRequests {
  readonly #script: Script;
  readonly #trace: Recorder;

  constructor(script: Script, trace: Recorder) {
    this.#script = script;
    this.#trace = trace;
  }

  /** Where the adapter cannot tell, as over a wire, the request's shape or a rule has to. */
  includes(request: ChatRequest): boolean {
    const { messages, tools, isSide, schema, onText } = request;
    if (isSide) return true;
    const side = textOf(request, 'system');
    const claims = [...this.#script.matches({ heard: this.#callersWordsIn(request), side })];
    if (claims.some(({ rule }) => rule.side!.every((pattern) => /[^\s{}](?![^{]*\})/.test(pattern))))
      return true;
    const rest = messages.filter(({ role }) => role !== 'system');
    if (rest.length !== 1 || rest[0]!.role !== 'user') return false;
    const quotesAgent = this.#events('agent').some(
      (said) => said.includes(' ') && rest[0]!.text.includes(said),
    );
    return (
      forcedTool(request) !== undefined ||
      (schema !== undefined && !onText) ||
      (tools.length === 0 && quotesAgent)
    );
  }

  answer(request: ChatRequest): LlmReply & { match?: Match } {
    const match = this.#ruleFor(request);
    const reply = shaped(match ? this.#script.follow(match, []) : { text: '' }, request, match);
    const [asked = ''] = withoutSecrets(textOf(request, 'system', 'user'))
      .trim()
      .split('\n');
    this.#trace.note({ note: 'tools_known', names: request.tools });
    this.#trace.emit({
      event: 'llm_side_request',
      asked: asked.slice(0, SHOWN_CHARACTERS),
      answer: reply.call ?? reply.text,
      scripted: match !== undefined,
    });
    return { ...reply, match };
  }

  /** A rule for the caller's turn answers too, if its answer is one that the request offers. */
  #ruleFor(request: ChatRequest): Match | undefined {
    const heard = this.#callersWordsIn(request);
    const isOffered = ({ rule }: Match) => rule.call[0] && request.tools.includes(rule.call[0].name);
    const own = [...this.#script.matches({ heard, side: textOf(request, 'system', 'user') })];
    return (
      own.find((match) => match.rule.call.length === 0 || isOffered(match)) ??
      [...this.#script.matches({ heard })].find(
        (match) => isOffered(match) ?? choiceOf(match.rule.say, request),
      )
    );
  }

  /** A prompt's own examples, such as "leave a message", are not the caller's. */
  #callersWordsIn(request: ChatRequest): string {
    const text = textOf(request, 'user');
    const finals = this.#events('user');
    return finals.length > 0 ? finals.filter((final) => text.includes(final)).join(' ') : text;
  }

  #events(role: 'user' | 'agent'): string[] {
    return this.#trace.entries.flatMap((entry) => {
      const event = entry.kind === 'event' ? entry.event : undefined;
      if (role === 'agent') return event?.event === 'llm_text' ? event.text.trim() : [];
      return event?.event === 'transcript_final' && event.role === role ? event.transcript.trim() || [] : [];
    });
  }
}

function choiceOf(text: string | undefined, { schema }: ChatRequest): string | undefined {
  return choicesIn(schema).find((choice) => choice.toLowerCase() === text?.trim().toLowerCase());
}

/** Fills in whatever the request needs and the rule leaves out. */
function shaped(reply: LlmReply, request: ChatRequest, match: Match | undefined): LlmReply {
  const name = reply.call?.name ?? forcedTool(request);
  if (name !== undefined) {
    const schema = request.toolSchemas?.[name];
    const blank = emptiest(schema, choiceOf(reply.text, { ...request, schema })) as Record<string, unknown>;
    return { text: '', call: { name, arguments: { ...blank, ...reply.call?.arguments } } };
  }
  if (request.schema === undefined) return match ? reply : { text: HARMLESS_TEXT };
  const choice = choiceOf(reply.text, request);
  if (match?.rule.json !== undefined)
    return { text: JSON.stringify(overlaid(emptiest(request.schema), JSON.parse(reply.text))) };
  return match && !choice ? reply : { text: JSON.stringify(emptiest(request.schema, choice)) };
}

function overlaid(blank: unknown, stated: unknown): unknown {
  if (!isMapping(blank) || !isMapping(stated)) return stated;
  return {
    ...blank,
    ...Object.fromEntries(Object.entries(stated).map(([key, field]) => [key, overlaid(blank[key], field)])),
  };
}
