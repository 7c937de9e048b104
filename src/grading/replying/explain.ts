import { fromMs } from '../../clock/samples.ts';
import { splitWords } from '../../text/words.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { whyNoTurn } from '../hearing/explain.ts';
import { because, type Reason } from '../reason.ts';
import { ms } from '../wording.ts';
import { speechesLost, whyLost, whySpoilt } from './lost-words.ts';
import type { Reply } from './replies.ts';
import { BREATH } from './speeches.ts';

const ENDED_FIRST = { agent: 'the agent hung up', transfer: 'the call was transferred', caller: undefined };
/** A framework stops its audio first, and hangs up once it has closed. */
const TIME_TO_CLOSE = fromMs(2500);

/** Why the caller heard nothing in answer to this line. */
export function whyNoReply(turn: TurnFacts): Reason | undefined {
  const { hearing, reply, tools, call } = turn;
  if (reply.text !== null || reply.audio.length > 0) return whyUnplayed(reply, call);
  if (hearing.mergedInto !== undefined)
    return because('merged', `the line ran on into turn ${hearing.mergedInto}, which has the reply`);
  if (hearing.commits.length === 0 && call.timeline.shows('commits')) return whyNoTurn(turn);
  const stuck = tools.find(
    ({ call: tool, end }) =>
      tool.error !== undefined && !(end >= call.timeline.hungUpAt && isScriptedSilence(turn)),
  )?.call;
  if (stuck)
    return because(
      stuck.failure ? `tool_${stuck.failure}` : 'tool_failed',
      `${stuck.name} failed: ${stuck.error}`,
    );
  if (call.timeline.during(turn.line, call.timeline.notes('llm_failed')).length > 0)
    return because('scripted', 'the LLM failed (scripted), and the agent said nothing about it');
  const [error] = call.timeline.during(turn.line, call.timeline.events('error'));
  if (error)
    return because('agent_error', `the agent reported an error from ${error.source}: ${error.message}`);
  const ending = turn === call.turns.at(-1) ? ENDED_FIRST[call.endedBy ?? 'caller'] : undefined;
  if (ending) return because('call_ended', `${ending} without a word`);
  if (isScriptedSilence(turn)) return because('scenario', 'the rule in llm.rules has nothing to say');
  if (reply.writtenAt !== undefined)
    return because('inaudible', 'the LLM answered, but its text never went to a voice');
  const after = tools.at(-1) ? ` after ${tools.at(-1)!.call.name}` : '';
  return hearing.commits.length > 0
    ? because('unanswered', `the agent took the turn, and said nothing${after}`)
    : because('unanswered', 'the agent said nothing');
}

/** Whether the scenario itself leaves this line without an answer. */
export function isScriptedSilence({ line, reply, call }: TurnFacts): boolean {
  const { timeline } = call;
  const own = (name: 'llm_silent' | 'ended_by_mock') =>
    timeline.during(line, timeline.notes(name)).length > 0;
  return (
    reply.speeches.some(({ fault }) => fault) ||
    own('ended_by_mock') ||
    (own('llm_silent') && reply.writtenAt === undefined)
  );
}

/** Why some or all of a reply's text never reached the caller. */
export function whyUnplayed(reply: Reply, call: CallFacts): Reason | undefined {
  const { timeline, turns, endedBy } = call;
  const fault = reply.speeches.find((speech) => !speech.whole && speech.fault)?.fault;
  if (fault)
    return because('scripted', `the voice ${fault === 'silent' ? 'gave only silence' : 'failed'} (scripted)`);
  const spoilt = reply.unheard.length > 0 || reply.played === '' ? whySpoilt(reply) : undefined;
  if (spoilt) return spoilt;
  const last = reply.audio.at(-1);
  const cutter =
    last && turns.find(({ bargeIn }) => bargeIn?.over === last.turn && bargeIn.outcome === 'yields');
  if (cutter) {
    const sound = cutter.line.script.sound?.kind.replace('_', ' ');
    const what = sound ? `the ${sound} in turn` : 'turn';
    return because(
      'interrupted',
      `the agent stopped for ${what} ${cutter.line.number}${sound ? ', and never went on' : ''}`,
    );
  }
  const lost = last ? speechesLost(reply, call) : [];
  if (lost.some(({ whole }) => whole)) return whyLost(lost, call);
  const from = last?.start ?? reply.writtenAt ?? 0;
  const isLast = !timeline.audible.some(({ start }) => start > (last?.end ?? from));
  const ending =
    isLast && (!last || last.end >= timeline.hungUpAt - TIME_TO_CLOSE) && ENDED_FIRST[endedBy ?? 'caller'];
  if (ending) return because('call_ended', `${ending} before it had been played`);
  if (timeline.events('agent_interrupted').some(({ at }) => at >= from && at < timeline.end)) {
    return because('interrupted', 'the agent took something for an interruption');
  }
  const wasPlaying = !last || last.end >= timeline.hungUpAt - BREATH;
  if (!wasPlaying && lost.length > 0) return whyLost(lost, call);
  if (isLast && timeline.lines.some(({ script }) => script.hangup))
    return because('call_ended', 'the caller hung up first');
  const [gaveUp] = timeline.notes('gave_up');
  if (last && wasPlaying && gaveUp)
    return because(
      'endless',
      `the agent was still speaking after ${ms(gaveUp.timeout)}. If a reply may be this long, raise timeout`,
    );
  if (last && wasPlaying) return because('call_ended', 'the call ended first');
  const line = (['loss', 'noise', 'rate', 'clipped'] as const).find(
    (cause) => timeline.faults('outbound', cause).length > 0,
  );
  if (line && reply.speeches.some(({ text, unsent }) => unsent.length < splitWords(text).length))
    return because(line, `the line lost words on their way to the caller (${line})`);
  if (last) return undefined;
  const isFaint = reply.speeches.some(({ played }) => played.length > 0);
  return because(
    'inaudible',
    isFaint ? 'the reply was too quiet to hear' : 'the agent wrote a reply, but no audio reached the caller',
  );
}
