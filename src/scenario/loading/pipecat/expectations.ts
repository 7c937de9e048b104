import type { Mapping, Path } from '../../merge.ts';
import { type Expectation, expectation } from './format.ts';
import { keysBeyond, type Remarks } from './remarks.ts';

const WRITTEN = { event: 'llm_text' };
const SPOKEN = { event: 'transcript_final', role: 'agent' };
const USER_SPEAKS = { event: 'user_state_changed', to_state: 'speaking' };

const EVENTS = new Map<string, Mapping>(
  Object.entries({
    response: WRITTEN,
    llm_response: WRITTEN,
    tts_response: SPOKEN,
    user_transcription: { event: 'transcript_final', role: 'user' },
    user_started_speaking: USER_SPEAKS,
    vad_user_started_speaking: USER_SPEAKS,
    vad_user_stopped_speaking: { event: 'user_state_changed', to_state: 'listening' },
    user_stopped_speaking: { event: 'turn_committed' },
    llm_started: { event: 'agent_state_changed', to_state: 'thinking' },
    bot_started_speaking: { event: 'agent_state_changed', to_state: 'speaking' },
    bot_stopped_speaking: { event: 'agent_state_changed', from_state: 'speaking' },
    bot_interrupted: { event: 'agent_interrupted' },
    function_call: { event: 'tool_execution_started' },
    function_call_stopped: { event: 'tool_execution_completed' },
  }),
);

interface Given {
  /** `judge.modality` is audio. */
  readonly isSpoken: boolean;
  readonly isKeyed: boolean;
}

function eventOf(name: string, { isSpoken, isKeyed }: Given): Mapping | undefined {
  if (name === 'response' && isSpoken) return SPOKEN;
  // What a DTMFAggregator writes does not come from the STT, and shows only in the commit.
  return EVENTS.get(name === 'user_transcription' && isKeyed ? 'user_stopped_speaking' : name);
}

export function isReply({ event }: Expectation): boolean {
  return event.endsWith('response');
}

export function callsOf({ calls, name, args }: Expectation) {
  return calls ?? [{ name, args }];
}

/** The keys that mean something on this event. */
function keysFor(expected: Expectation): string[] {
  const { event, absent } = expected;
  if (absent) return [];
  if (isReply(expected)) return ['text_contains', 'text_excludes', 'eval'];
  if (event === 'user_transcription') return ['text_contains', 'text_excludes'];
  if (!event.startsWith('function_call')) return [];
  return [...(expected.calls ? ['calls'] : ['name', 'args']), ...(event === 'function_call' ? ['eval'] : [])];
}

/** One step of `expect.sequence`, or none for an event that the trace does not have. */
export function stepOf(expected: Expectation, at: Path, given: Given, remarks: Remarks): Mapping[] {
  const { event, absent, within_ms: within, check_from: from } = expected;
  const base = eventOf(event, given);
  if (!base) {
    remarks.unsupported([...at, 'event'], `event: ${event}`);
    return [];
  }
  const misplaced = ['text_contains', 'text_excludes', 'eval', 'calls', 'name', 'args'].filter(
    (key) => expected[key] !== undefined && !keysFor(expected).includes(key),
  );
  for (const key of [...keysBeyond(expectation, expected), ...misplaced])
    remarks.unsupported([...at, key], `${key} on ${absent ? 'an absent ' : ''}${event}`);

  const events = callsOf(expected).map(({ name, args }) => {
    if (event === 'function_call')
      return { ...base, ...(name && { name }), ...(args && { arguments: args }) };
    if (event !== 'function_call_stopped') return base;
    const { cancelled, ...others } = args ?? {};
    if (Object.keys(others).length > 0) remarks.unsupported(at, `args other than cancelled on ${event}`);
    const ending = cancelled !== undefined && { failure: cancelled ? 'cancelled' : null };
    return { ...base, ...(name && { name }), ...ending };
  });
  return [
    {
      events,
      ...(expected.text_contains !== undefined && { includes: expected.text_contains }),
      ...(expected.text_excludes !== undefined && { excludes: expected.text_excludes }),
      ...(within && { within: `${within}ms` }),
      ...(absent && { absent }),
      ...(from === 'turn_start' && { from: 'start' }),
    },
  ];
}

export function criterionOf(expected: Expectation): string[] {
  if (expected.eval === undefined) return [];
  if (expected.event !== 'function_call') return [expected.eval];
  const names = callsOf(expected).map(({ name }) => name ?? 'a tool');
  return [`Of its call of ${names.join(' and of ')}: ${expected.eval}`];
}
