// What travels between audiosim and python/audiosim/_host, as one JSON object a line. Audio is base64.
import type { Samples } from '../../clock/samples.ts';
import type { ChatRequest, Prompt } from '../../contracts/chat.ts';
import type { ToolCall, ToolOutcome } from '../../contracts/parts.ts';
import type { ErrorClass } from '../../errors/errors.ts';
import { fromBytes, toBytes } from '../../pcm/frames.ts';
import type { Command } from '../../realtime/messages.ts';
import type { Declared } from '../../realtime/plugin-session.ts';
import type { AgentEvent, ToolFailure } from '../../trace/events.ts';
import type { Frame } from '../../trace/frames.ts';
import type { Note } from '../../trace/notes.ts';

/** With an `id` it is a question, which the other side answers. */
export interface Message {
  readonly op: string;
  readonly id?: number;
  readonly [field: string]: unknown;
}

/** What Python may post or ask, by `op`. */
export interface Ops {
  fail: { who: ErrorClass; message: string };
  uses: { files: string[]; packages: Record<string, string> };
  /** Answered once everything before it has been dealt with. */
  settle: object;
  emit: { event: AgentEvent };
  frame: { frame: Frame };
  note: { note: Note };
  packet: {
    packet:
      | { kind: 'audio'; pcm: string; rateHz: number }
      | { kind: 'mark'; id: number }
      | { kind: 'clear' | 'pause' | 'resume' | 'hangup' };
  };
  /** The rate at which the agent takes the caller's audio. */
  listen: { rateHz: number };
  close: { stream: number };
  'stt.open': { stream: number };
  'stt.push': { stream: number; pcm: string; rateHz: number };
  'stt.flush': { stream: number };
  'vad.open': { stream: number; onset: Samples; silence: Samples; measures: boolean };
  'vad.push': { stream: number; pcm: string; rateHz: number };
  /** The audio comes at `rateHz`. The words' times stay in the call's samples. */
  'tts.say': { text: string; rateHz?: number };
  /** If it `streams`, the text comes as events of the stream. Closing that gives up on the answer. */
  'llm.answer': Omit<ChatRequest, 'signal' | 'onText'> & { stream: number; streams: boolean };
  /** What the agent hands an LLM of its own. */
  'llm.prompt': Prompt;
  'tool.mock': ToolCall & { run: number };
  'tool.cancel': { run: number };
  'tool.begin': ToolCall & { run: number };
  'tool.end': { run: number; outcome: ToolOutcome & { failure?: ToolFailure } };
  /** A session of the realtime model. Its events come as those of the stream, with their audio in base64. */
  'realtime.open': { stream: number; declared: Declared };
  'realtime.declare': { stream: number; declared: Declared };
  'realtime.push': { stream: number; pcm: string; rateHz: number };
  'realtime.send': { stream: number; command: Command };
  /** The same in a vendor's protocol, in place of a WebSocket. Its events have a `message`, or the `code` of a close. */
  'realtime.connect': { stream: number; api: 'openai' | 'gemini'; query: string };
  'realtime.message': { stream: number; message: string };
  'realtime.close': { stream: number };
  'model.request': { request: number; url: string; body: string; headers: string[] };
  'model.unrecordable': { path: string; client: string };
}

export type Handlers<Op extends keyof Ops = keyof Ops> = { [Name in Op]: (fields: Ops[Name]) => unknown };

export type ToPython =
  { kind: 'call'; settings: object } | { kind: 'step'; now: Samples; messages: Message[] } | { kind: 'end' };

/** On the virtual clock each step to Python gets exactly one back, once nothing is left to do at that instant. */
export interface Step {
  kind: 'step';
  messages: Message[];
  /** When its next timer is due. */
  next?: Samples | null;
  /** What its tasks are waiting for, now and then. */
  awaited?: string[];
}

export type FromPython =
  | Step
  | { kind: 'ready'; audiosim?: string }
  | { kind: 'too_old'; version: string }
  | { kind: 'log'; text: string }
  | { kind: 'environment'; added: Record<string, string> }
  | { kind: 'stuck'; why: string; stack: string; forS: number }
  | { kind: 'ended'; reusable: boolean };

/** A POST of an entry's own to a vendor. */
export interface Lookup {
  url: string;
  body: string;
}

export function encodePcm(pcm: Int16Array): string {
  return Buffer.from(toBytes(pcm)).toString('base64');
}

export function decodePcm(text: string): Int16Array {
  return fromBytes(Buffer.from(text, 'base64'));
}
