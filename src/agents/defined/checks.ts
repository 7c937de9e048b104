import { suggest } from '../../scenario/schema/values.ts';
import type { AgentEvent } from '../../trace/events.ts';

/** What a field must be, in words, and the test for it. */
type Rule = readonly [string, (value: unknown) => boolean];
type Fields = Readonly<Record<string, Rule>>;

const text: Rule = ['a string', (value) => typeof value === 'string'];
const object: Rule = ['an object', (value) => typeof value === 'object' && value !== null];
const method: Rule = ['a function', (value) => typeof value === 'function'];
const oneOf = (...names: string[]): Rule => [
  `one of ${names.join(', ')}`,
  (value) => names.includes(value as string),
];
const optional = ([what, holds]: Rule): Rule => [what, (value) => value === undefined || holds(value)];
const evidence = oneOf('transcripts', 'commits', 'states', 'tools');

const EVENTS: Record<Exclude<AgentEvent['event'], 'agent_verdict'>, Fields> = {
  agent_state_changed: { to_state: oneOf('initializing', 'listening', 'thinking', 'speaking') },
  user_state_changed: { to_state: oneOf('speaking', 'listening') },
  transcript_interim: { role: oneOf('user'), transcript: text },
  transcript_final: { role: oneOf('user', 'agent'), transcript: text },
  turn_committed: {
    transcript: text,
    reason: oneOf('silence', 'late_transcript', 'max_delay', 'hangup', 'dtmf', 'unknown'),
  },
  llm_text: { text },
  tool_execution_started: { call_id: text, name: text, arguments: object },
  tool_execution_completed: {
    call_id: text,
    name: text,
    error: optional(text),
    failure: optional(oneOf('crashed', 'cancelled', 'rejected', 'missing')),
  },
  agent_interrupted: {},
  agent_resumed: {},
  agent_handoff: { from_agent: text, to_agent: text },
  dtmf_received: { digit: text },
  error: {
    source: text,
    message: text,
    recoverable: optional(['true or false', (value) => typeof value === 'boolean']),
  },
};

const PACKETS: Record<string, Fields> = {
  audio: {
    pcm: ['an Int16Array of mono samples', (value) => value instanceof Int16Array],
    rateHz: [
      'a whole number from 4000 to 192000',
      (value) => Number.isInteger(value) && Number(value) >= 4000 && Number(value) <= 192_000,
    ],
  },
  dtmf: { digit: text },
  mark: { id: ['a number', Number.isFinite] },
  clear: {},
  pause: {},
  resume: {},
  hangup: {},
  transfer: {},
};

const SESSION: Fields = {
  observes: optional([
    `a list, each ${evidence[0]}`,
    (value) => Array.isArray(value) && value.every((item) => evidence[1](item)),
  ]),
  tools: optional([
    'an object of functions',
    (value) => object[1](value) && Object.values(value as object).every((item) => method[1](item)),
  ]),
  state: optional(method),
  stop: optional(method),
};

export function checkEvent(event: unknown): string | undefined {
  return checkTagged('emit()', event, 'event', EVENTS);
}

export function checkPacket(packet: unknown): string | undefined {
  return checkTagged('line.send()', packet, 'kind', PACKETS);
}

export function checkSession(session: unknown): string | undefined {
  if (session === undefined) return undefined;
  const where = "what defineAgent's function returned";
  const known = Object.keys(SESSION);
  if (!object[1](session)) return `${where} must be nothing, or an object with any of ${known.join(', ')}`;
  // An instance of the user's own class has other fields by right.
  const isLiteral = Object.getPrototypeOf(session) === Object.prototype;
  const stray = isLiteral ? Object.keys(session as object).find((key) => !known.includes(key)) : undefined;
  return stray
    ? `${where} has the key ${stray}: ${suggest(stray, known)}`
    : checkFields(where, session, SESSION);
}

function checkTagged(where: string, value: unknown, tag: string, table: Record<string, Fields>) {
  const name = (value as Record<string, unknown> | null | undefined)?.[tag];
  if (typeof name !== 'string') return `${where} takes an object with the key ${tag} (got ${show(value)})`;
  if (!Object.hasOwn(table, name))
    return `${where} does not know ${name}: ${suggest(name, Object.keys(table))}`;
  return checkFields(`${where} of ${name}`, value, table[name]!);
}

function checkFields(where: string, value: unknown, fields: Fields): string | undefined {
  for (const [key, [what, holds]] of Object.entries(fields)) {
    const field = (value as Record<string, unknown>)[key];
    if (!holds(field)) return `${where}: ${key} must be ${what} (got ${show(field)})`;
  }
  return undefined;
}

function show(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return value.constructor?.name ?? 'an object';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value as number);
}
