import type { CLASSES, EventName, Occurrence } from '../../scenario/schema/occurrence.ts';
import type { Entry } from '../../trace/recorder.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { because } from '../reason.ts';
import { groupBy } from '../timeline.ts';
import { json, ms, quoted } from '../wording.ts';
import { type Outcome, outcome } from './check.ts';
import { differences } from './subset.ts';

const MEMBERS: Record<Exclude<(typeof CLASSES)[number], 'realtime_frame'>, readonly string[]> = {
  realtime_tool_call: ['FunctionCallFrame', 'tool_execution_started'],
  realtime_tool_response: ['FunctionCallResultFrame', 'tool_execution_completed'],
  realtime_transcript: ['TranscriptionFrame', 'transcript_final'],
  realtime_lifecycle: ['StartFrame', 'EndFrame', 'agent_state_changed', 'agent_handoff', 'session_closed'],
};

export function occurs(wanted: Occurrence, entry: Entry): boolean {
  if (entry.kind === 'note') return false;
  const name = entry.kind === 'frame' ? entry.frame.frame_type : (entry.event.event satisfies EventName);
  if (typeof wanted !== 'string') {
    if (name !== (wanted.event ?? wanted.frame_type)) return false;
    return differences(wanted, entry.kind === 'frame' ? entry.frame : entry.event).length === 0;
  }
  if (wanted === 'realtime_frame') return entry.kind === 'frame';
  return (
    name === wanted ||
    (Object.hasOwn(MEMBERS, wanted) && MEMBERS[wanted as keyof typeof MEMBERS].includes(name))
  );
}

export function describe(wanted: Occurrence): string {
  if (typeof wanted === 'string') return wanted;
  const { event, frame_type: type, ...fields } = wanted;
  const rest = Object.entries(fields).map(([key, value]) => `${key}: ${json(value)}`);
  return `${(event ?? type) as string}${rest.length > 0 ? `(${rest.join(', ')})` : ''}`;
}

/** Whether a stated check names this very kind of entry. */
export function expectsEvent({ expected: { expect }, turns }: CallFacts, entry: Entry): boolean {
  const stated = [expect.required_events, expect.order, ...turns.map(({ line }) => line.script.expect.order)];
  return stated
    .flatMap((list) => list ?? [])
    .some((wanted) => wanted !== 'realtime_frame' && occurs(wanted, entry));
}

export function requiredEvents(call: CallFacts, stated: readonly Occurrence[]): Outcome {
  const missing = stated.filter((wanted) => !call.timeline.entries.some((entry) => occurs(wanted, entry)));
  const expected = (missing.length > 0 ? missing : stated).map(describe).join(', ') || 'nothing';
  return outcome(missing.length === 0, expected, missing.length > 0 ? 'none in the call' : 'all of them');
}

function inOrder(entries: readonly Entry[], stated: readonly Occurrence[]): Outcome {
  const expected = stated.map(describe).join(', then ');
  const firsts = stated.map((wanted) => entries.findIndex((entry) => occurs(wanted, entry)));
  const missing = stated.filter((_, place) => firsts[place] === -1);
  if (missing.length > 0) return outcome(false, expected, `no ${missing.map(describe).join(' and no ')}`);
  const early = firsts.findIndex((first, place) => first < (firsts[place - 1] ?? 0));
  if (early === -1) return outcome(true, expected, 'that order');
  const [first, second] = [describe(stated[early]!), describe(stated[early - 1]!)];
  const lead = entries[firsts[early - 1]!]!.at - entries[firsts[early]!]!.at;
  return outcome(false, expected, `${first} ${lead > 0 ? ms(lead) : 'just'} before ${second}`);
}

export function callOrder(call: CallFacts, stated: readonly Occurrence[]): Outcome {
  return inOrder(call.timeline.entries, stated);
}

const entriesByTurn = new WeakMap<CallFacts, Map<number, number[]>>();

export function turnOrder({ line, call }: TurnFacts, stated: readonly Occurrence[]): Outcome {
  const { entries } = call.timeline;
  if (!entriesByTurn.has(call)) {
    entriesByTurn.set(
      call,
      groupBy([...entries.keys()], (index) => call.owners.ofEntry[index]!),
    );
  }
  const own = (entriesByTurn.get(call)!.get(line.number) ?? []).map((index) => entries[index]!);
  // A run of audio frames is one entry, and may have begun before the line did.
  const flowing: Entry[] = [];
  for (let index = line.index; index >= 0 && flowing.length === 0; index--) {
    const entry = entries[index]!;
    if (entry.kind !== 'frame') continue;
    if (entry.frame.frame_type !== 'AudioRawFrame') break;
    if (entry.frame.direction === 'inbound') flowing.push({ ...entry, at: line.at });
  }
  return inOrder([...flowing, ...own], stated);
}

function keysReceived(received: readonly { digit: string }[], stated: string): Outcome {
  const digits = received.map(({ digit }) => digit).join('');
  const phrase = (keys: string) => (keys === '' ? 'no keys' : `the keys ${quoted(keys)}`);
  return outcome(digits === stated, phrase(stated), phrase(digits), () => {
    if (digits === '') return because('keys', 'the agent reported no dtmf_received event');
    const doubled = digits.length === 2 * stated.length && digits.replace(/(.)\1/g, '$1') === stated;
    return doubled ? because('keys', 'each key was counted twice, as a tone and as an event') : undefined;
  });
}

export function turnDtmf({ line, call: { timeline } }: TurnFacts, stated: string): Outcome {
  return keysReceived(timeline.during(line, timeline.events('dtmf_received')), stated);
}

export function callDtmf({ timeline }: CallFacts, stated: string): Outcome {
  return keysReceived(timeline.events('dtmf_received'), stated);
}
