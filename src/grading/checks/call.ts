import { fromMs } from '../../clock/samples.ts';
import { isMapping } from '../../scenario/merge.ts';
import { plural } from '../../text/amounts.ts';
import type { EndedBy } from '../../trace/events.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { whyMisheard } from '../hearing/explain.ts';
import { because, type Reason, together } from '../reason.ts';
import { whyUnplayed } from '../replying/explain.ts';
import { json, some } from '../wording.ts';
import { type Outcome, outcome } from './check.ts';
import { differences } from './subset.ts';

/** Text written this near the end of the call had no time to be spoken. */
const TIME_TO_SPEAK = fromMs(1000);

/** A call can look healthy through an agent's text surface while no audio flows either way. */
export function audio(call: CallFacts): Outcome {
  const expected = 'audio both ways';
  const deaf = whyDeaf(call);
  const mute = whyMute(call);
  const lacks = [
    deaf && "an agent that never took the caller's audio",
    mute && 'an answer in text with nothing audible',
  ];
  return outcome(!deaf && !mute, expected, lacks.filter(Boolean).join(', and ') || expected, () =>
    together([deaf, mute]),
  );
}

function whyDeaf({ timeline, turns }: CallFacts): Reason | undefined {
  const spoken = turns.filter(({ line }) => line.spoken);
  if (spoken.length === 0 || timeline.notes('audio_taken').length > 0) return undefined;
  const { stt, areHandedOver } = timeline.parts;
  const wrote = spoken.some(({ hearing }) => hearing.finals.length > 0 || hearing.commits.length > 0);
  // A module is handed our recogniser. Words that did not come from it prove nothing, unless it has its own.
  if (wrote && stt !== 'kept' && areHandedOver && timeline.shows('transcripts')) {
    return because(
      'deaf',
      'it reported words, but its recogniser was given no audio (if it has its own, set stt: own)',
    );
  }
  const noticed = timeline.events('user_state_changed').length > 0;
  const answered = spoken.some(({ reply, tools }) => reply.audio.length > 0 || tools.length > 0);
  return wrote || noticed || answered
    ? undefined
    : because('deaf', 'no audio reached a recogniser, and nothing answered the speech');
}

/** An LLM may be asked ahead of the commit, and its answer thrown away. */
function meantToAnswer({ line, reply, hearing, call: { timeline } }: TurnFacts): boolean {
  if (reply.text !== null || reply.audio.length > 0) return true;
  if (!timeline.shows('states')) return hearing.commits.length > 0 || !timeline.shows('commits');
  const changes = timeline.during(line, timeline.events('agent_state_changed'));
  return changes.some(({ to_state: to }) => to === 'thinking' || to === 'speaking');
}

function whyMute(call: CallFacts): Reason | undefined {
  const { timeline, replies, turns } = call;
  const answers = turns.filter(meantToAnswer).map(({ reply }) => reply);
  const due = (timeline.audible.length === 0 ? [replies.of(0), ...answers] : answers).filter(
    ({ writtenAt }) => writtenAt !== undefined && writtenAt + TIME_TO_SPEAK <= timeline.end,
  );
  if (due.length === 0 || answers.some((reply) => reply.audio.length > 0)) return undefined;
  const voiced = due.find(({ speeches }) => speeches.length > 0);
  if (voiced) return whyUnplayed(voiced, call) ?? because('inaudible', 'no audio reached the caller');
  return because('inaudible', 'its text never went to a voice, or the audio was never sent down the line');
}

export function state(call: CallFacts, stated: Record<string, unknown>): Outcome {
  if (!isMapping(call.state)) {
    return outcome(false, json(stated), 'no evidence', () =>
      because('no_evidence', 'this agent shows no state: return state from its module'),
    );
  }
  const actual = call.state;
  const wrong = Object.keys(stated).filter((key) => differences({ [key]: stated[key] }, actual).length > 0);
  const shown = wrong.length > 0 ? wrong : Object.keys(stated);
  const pick = (from: Record<string, unknown>) =>
    some(
      shown.map((key) => (from[key] == null ? `no ${key}` : `${key}: ${json(from[key])}`)),
      ', ',
    ) || 'anything';
  return outcome(wrong.length === 0, pick(stated), pick(actual), () => {
    const nested = wrong.some(
      (key) => typeof stated[key] === 'object' && stated[key] !== null && actual[key] != null,
    );
    const details = nested ? because('wrong_state', some(differences(stated, actual))) : undefined;
    return together([details, whyMisheard(call)]);
  });
}

const ENDINGS: Record<EndedBy, string> = {
  caller: 'the caller hanging up',
  agent: 'the agent hanging up',
  transfer: 'a transfer',
};

const ENDS_CALLS = /end.?(call|conv|sess|chat)|hang.?up|transfer|disconnect|good.?bye/i;

/** Whether the scenario says that the agent ends the call, or has it call a tool that is there for that. */
export function isEndingAsked({ expected, timeline, tools, turns }: CallFacts): boolean {
  const last = tools.at(-1);
  const calledToEnd =
    last !== undefined && last.turn === turns.at(-1)?.line.number && ENDS_CALLS.test(last.call.name);
  const isCutByUs = timeline.events('agent_handoff').length > (expected.max_handoffs ?? Infinity);
  return (
    isCutByUs ||
    (expected.expect.ended_by ?? 'caller') !== 'caller' ||
    timeline.notes('ended_by_mock').length > 0 ||
    timeline.notes('may_end').length > 0 ||
    calledToEnd
  );
}

/** Unstated, only an agent that ends the call unasked is reported. */
export function endedBy(call: CallFacts, stated: EndedBy | 'any' | undefined): Outcome | undefined {
  if (stated === 'any') return undefined;
  const actual = call.endedBy ? ENDINGS[call.endedBy] : 'no end to the call';
  if (stated) return outcome(call.endedBy === stated, ENDINGS[stated], actual);
  if ((call.endedBy ?? 'caller') === 'caller' || isEndingAsked(call)) return undefined;
  return outcome(false, ENDINGS.caller, actual, () =>
    because(
      'call_ended',
      `nothing asked the agent to end the call: if it should, state ended_by: ${call.endedBy}`,
    ),
  );
}

export function maxHandoffs({ timeline, expected }: CallFacts): Outcome | undefined {
  const limit = expected.max_handoffs;
  if (limit === undefined) return undefined;
  const handoffs = timeline.events('agent_handoff');
  return outcome(
    handoffs.length <= limit,
    `at most ${plural(limit, 'handoff')}`,
    String(handoffs.length),
    () => {
      const path = [handoffs[0]!.from_agent, ...handoffs.slice(0, 6).map((handoff) => handoff.to_agent)];
      return because('handoffs', `the call went ${path.join(' → ')}${handoffs.length > 6 ? ' → …' : ''}`);
    },
  );
}

/** A LiveKit worker may grade the call itself. */
export function agentVerdict({ timeline }: CallFacts): Outcome | undefined {
  const verdict = timeline.events('agent_verdict').at(-1);
  if (!verdict) return undefined;
  const actual = verdict.passed ? 'passed' : 'failed';
  return outcome(verdict.passed, "the agent's own verdict to pass", actual, () =>
    verdict.reason ? because('wrong_state', verdict.reason) : undefined,
  );
}
