import { type Mapping, type Path, valueAt } from '../../merge.ts';
import { callsOf, criterionOf, isReply, stepOf } from './expectations.ts';
import { type Expectation, type Script, type ScriptTurn, scriptTurn } from './format.ts';
import { keysBeyond, type Remarks } from './remarks.ts';

/** How long Pipecat waits for an event with no `within_ms`. */
const BUDGET_MS = 60_000;
/** Our caller waits for no answer to keys, and a DTMFAggregator holds them for 2 s by default. */
const KEYS_FLUSHED = '5s';

/** The caller goes by what it can hear, so the LLM's start is taken to be the voice's. */
const ANCHORS = new Map(
  Object.entries({
    llm_started: 'agent_speaking',
    bot_started_speaking: 'agent_speaking',
    bot_stopped_speaking: 'agent_done',
    response: 'agent_done',
    llm_response: 'agent_done',
    tts_response: 'agent_done',
    function_call: 'tool_started',
    user_stopped_speaking: 'caller_done',
    vad_user_stopped_speaking: 'caller_done',
    user_transcription: 'caller_done',
  }),
);

/** A turn that sends nothing has no line: its steps join those of the line before it, or of the opening. */
export function fromScript({ turns, judge }: Script, remarks: Remarks): Mapping {
  const given = { isSpoken: judge?.modality === 'audio', isKeyed: false };
  const lines: Mapping[] = [];
  const opening: Mapping[] = [];
  const onCall: string[] = [];
  let sequence = opening;
  let moment = 'Before the caller first spoke';

  for (const [index, turn] of turns.entries()) {
    const at = ['turns', index];
    const add = (line: Mapping) => remarks.origin(['turns', lines.push(line) - 1], at);
    for (const key of keysBeyond(scriptTurn, turn)) remarks.unsupported([...at, key], key);
    const action = actionOf(turn);
    if (action) given.isKeyed = turn.dtmf !== undefined;
    const expected = turn.expect ?? [];
    const steps = expected.flatMap((each, place) => stepOf(each, [...at, 'expect', place], given, remarks));
    const criteria = expected.flatMap(criterionOf);
    const start = startOf(turn, turns[index - 1], at, remarks);
    if (action) {
      sequence = steps;
      moment = `After the caller's "${action.say ?? action.text ?? turn.dtmf ?? 'recording'}", once it had first responded`;
      const expect = { sequence, ...(criteria.length > 0 && { judge: criteria }) };
      // Pipecat asks for no answer where the turn expects none.
      add({ ...action, ...start, expect: expected.some(wantsReply) ? expect : { ...expect, reply: 'any' } });
    } else {
      const restart = (step: Mapping, place: number) => (place > 0 ? step : { ...step, restart: true });
      sequence.push(...(index === 0 ? steps : steps.map(restart)));
      onCall.push(...criteria.map((criterion) => `${moment}: ${criterion}`));
      if (turn.send_after) add({ silence: '20ms', ...start });
    }
    const awaited = expected.filter((each) => each.absent || (!action && (index > 0 || !isReply(each))));
    if (awaited.length > 0)
      add({ silence: `${Math.max(...awaited.map(({ within_ms: within }) => within || BUDGET_MS))}ms` });
    else if (turn.dtmf !== undefined && expected.length > 0 && !turns[index + 1]?.send_after)
      add({ silence: KEYS_FLUSHED });
  }

  // Otherwise a cancellation fails `tool_errors`, though the scenario asks for it.
  const cancelled = turns
    .flatMap(({ expect }) => expect ?? [])
    .flatMap((each) => (each.event === 'function_call_stopped' ? callsOf(each) : []))
    .filter(({ name, args }) => name && args?.cancelled)
    .map(({ name }) => ({ name, fails: true }));
  const isGreeted = !actionOf(turns[0]!) && turns[0]!.expect?.some(wantsReply);
  return {
    timeout: `${BUDGET_MS}ms`,
    ...(isGreeted && { first_speaker: 'agent' }),
    turns: lines.length > 0 ? lines.map(withoutEmptySequence) : [{ silence: '20ms' }],
    ...(onCall.length > 0 && { agent_expectations: onCall }),
    judge: { optional: true },
    expect: {
      ended_by: 'any',
      ...(opening.length > 0 && { opening }),
      ...(cancelled.length > 0 && { required_tools: cancelled }),
    },
  };
}

function wantsReply(expected: Expectation): boolean {
  return isReply(expected) && !expected.absent;
}

function withoutEmptySequence(line: Mapping): Mapping {
  return valueAt(line, ['expect', 'sequence', 'length']) === 0 ? { ...line, expect: { reply: 'any' } } : line;
}

function actionOf({
  user,
  audio,
  dtmf,
}: ScriptTurn): (Mapping & { say?: string; text?: string }) | undefined {
  const say = [user ?? []]
    .flat()
    .map((part) => (typeof part === 'string' ? part : `[pause ${part.pause_ms}ms]`))
    .join(' ');
  const action = {
    ...(audio === undefined ? say && { say } : { play: audio, ...(say && { text: say }) }),
    ...(dtmf !== undefined && { dtmf: { digits: dtmf, as: 'events' } }),
  };
  return Object.keys(action).length > 0 ? action : undefined;
}

/** A delay with no event counts from the last thing that the turn before it expected. */
function startOf(
  { send_after: after }: ScriptTurn,
  before: ScriptTurn | undefined,
  at: Path,
  remarks: Remarks,
) {
  if (!after) return {};
  const last = before?.expect?.at(-1);
  const byDefault = last ? (!last.absent && ANCHORS.get(last.event)) || 'agent_done' : 'caller_done';
  const anchor = after.event ? ANCHORS.get(after.event) : byDefault;
  if (!anchor) remarks.unsupported([...at, 'send_after', 'event'], `send_after.event: ${after.event}`);
  return { start: { after: anchor ?? 'agent_done', by: `${after.delay_ms}ms` } };
}
