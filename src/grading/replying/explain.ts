import type { CallFacts, TurnFacts } from '../facts.ts';
import { whyNoTurn } from '../hearing/explain.ts';
import { because, type Reason } from '../reason.ts';
import { BREATH, type Reply } from './replies.ts';

/** Why the caller heard nothing in answer to this line. */
export function whyNoReply(turn: TurnFacts): Reason | undefined {
  const { hearing, reply, tools, call } = turn;
  if (reply.text !== null) return whyUnplayed(reply, call);
  if (hearing.mergedInto !== undefined)
    return because('merged', `the line ran on into turn ${hearing.mergedInto}, which has the reply`);
  if (hearing.commits.length === 0) return call.timeline.shows('commits') ? whyNoTurn(turn) : undefined;
  const stuck = tools.find(({ call: tool }) => tool.error !== undefined)?.call;
  if (stuck) return because('tool_failed', `${stuck.name} failed: ${stuck.error}`);
  const [error] = call.timeline.during(turn.line, call.timeline.events('error'));
  return error
    ? because('agent_error', `the agent reported an error from ${error.source}: ${error.message}`)
    : undefined;
}

/** Why some or all of a reply's text never reached the caller. */
export function whyUnplayed(reply: Reply, { timeline, turns, endedBy }: CallFacts): Reason | undefined {
  const fault = reply.speeches.find((speech) => !speech.whole && speech.fault)?.fault;
  if (fault)
    return because('scripted', `the voice ${fault === 'silent' ? 'gave only silence' : 'failed'} (scripted)`);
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
  const from = last?.start ?? reply.writtenAt ?? 0;
  if (timeline.events('agent_interrupted').some(({ at }) => at >= from && at < timeline.end)) {
    return because('interrupted', 'the agent took something for an interruption');
  }
  const isLast = !timeline.audible.some(({ start }) => start > (last?.end ?? from));
  if (isLast && endedBy === 'transfer')
    return because('call_ended', 'the call was transferred before it had been played');
  if (isLast && endedBy === 'agent')
    return because('call_ended', 'the agent hung up before it had been played');
  if (isLast && timeline.lines.some(({ script }) => script.hangup))
    return because('call_ended', 'the caller hung up first');
  if (last && last.end >= timeline.end - BREATH) return because('call_ended', 'the call ended first');
  return last ? undefined : because('inaudible', 'the agent wrote a reply, but no audio reached the caller');
}
