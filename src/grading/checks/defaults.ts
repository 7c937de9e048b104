// What a person would assume of any call. Like `start`, these are reported only when they fail.
import { fromMs } from '../../clock/samples.ts';
import type { ExpectedReply } from '../../scenario/schema/expect.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { waitedForAnswer } from '../metrics/endpoint.ts';
import { because } from '../reason.ts';
import { isScriptedSilence, whyNoReply, whyUnplayed } from '../replying/explain.ts';
import { speechesLost, whyLost } from '../replying/lost-words.ts';
import type { Reply } from '../replying/replies.ts';
import { BREATH } from '../replying/speeches.ts';
import { length } from '../spans.ts';
import { ms, shortened } from '../wording.ts';
import { audio, isEndingAsked } from './call.ts';
import { type Outcome, outcome } from './check.ts';
import { expectsEvent } from './events.ts';
import { describeReply, onlyForbids } from './replying.ts';

/** Anything shorter is a click. */
const SHORTEST_ANSWER = fromMs(100);

/** A line that waits for an answer gets an audible one. */
export function answer(turn: TurnFacts): Outcome | undefined {
  const { line, hearing, reply, call } = turn;
  const { expect } = line.script;
  const isAnswer =
    reply.played || reply.audio.some((stretch) => reply.wordByWord || length(stretch) >= SHORTEST_ANSWER);
  if (isAnswer || !waitedForAnswer(turn) || expect.reply === 'any') return undefined;
  // A stated reply that needs words fails by itself.
  if (typeof expect.reply === 'object' && !onlyForbids(expect.reply) && expect.reply.complete !== false)
    return undefined;
  // A line that was never taken for a turn fails `turns`, unless the scenario allows that.
  const isUntaken = call.timeline.shows('commits') && hearing.turns.length === 0;
  if (isUntaken && (expect.turns !== undefined || line.script.start.after === 'agent_done')) return undefined;
  const isEnding = turn === call.turns.at(-1) && call.endedBy !== 'caller' && reply.text === null;
  if (isScriptedSilence(turn) || (isEnding && (call.endedBy === null || isEndingAsked(call))))
    return undefined;
  if (audio(call).status === 'failed') return undefined;
  return outcome(false, 'an audible answer', describeReply(reply), () => whyNoReply(turn));
}

/** What the agent set out to say arrives, and comes to an end. */
function speech(reply: Reply, stated: ExpectedReply | undefined, call: CallFacts): Outcome | undefined {
  const givesWay =
    stated === 'any' ||
    (typeof stated === 'object' && stated.complete !== undefined && (reply.wordByWord || !stated.complete));
  if (givesWay || reply.audio.length === 0) return undefined;
  const { timeline } = call;
  const [gaveUp] = timeline.notes('gave_up');
  if (gaveUp && reply.audio.at(-1)!.end >= timeline.hungUpAt - BREATH) {
    return outcome(false, 'a reply that ends', `one that was still going after ${ms(gaveUp.timeout)}`, () =>
      because('endless', 'if a reply may be this long, raise timeout'),
    );
  }
  const lost = speechesLost(reply, call);
  const isStatic = !reply.wordByWord && reply.played === '';
  if (lost.length === 0 && !isStatic) return undefined;
  return outcome(
    false,
    'every word to reach the caller',
    describeReply(reply),
    () => whyUnplayed(reply, call) ?? whyLost(lost, call),
  );
}

export function turnSpeech({ reply, line, call }: TurnFacts): Outcome | undefined {
  return speech(reply, line.script.expect.reply, call);
}

export function greetingSpeech(call: CallFacts): Outcome | undefined {
  const greeting = call.replies.of(0);
  // A chime or a ring tone may open a call.
  return greeting.text === null ? undefined : speech(greeting, call.expected.expect.greeting, call);
}

/** The agent reports no error that it cannot recover from, unless the scenario brings one on or expects one. */
export function errors(call: CallFacts): Outcome | undefined {
  const { timeline } = call;
  const broken = Object.entries({
    stt: timeline.notes('recogniser_fault').some(({ fault }) => fault === 'disconnect'),
    llm: timeline.notes('llm_failed').length > 0,
    tts: timeline.notes('speech_ready').some(({ fault }) => fault),
  }).flatMap(([part, isBroken]) => (isBroken ? [part, 'session'] : []));
  const isScripted = ({ source }: { source: string }) => broken.includes(source);
  const error = timeline.events('error').find((each) => each.recoverable === false && !isScripted(each));
  if (
    !error ||
    expectsEvent(call, timeline.entries[error.index]!) ||
    expectsEvent(call, timeline.entries[error.index - 1]!)
  )
    return undefined;
  return outcome(false, 'no error that the agent cannot recover from', `one from ${error.source}`, () =>
    because('agent_error', shortened(error.message)),
  );
}
