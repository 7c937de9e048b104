import type { Turn } from '../../scenario/schema/turn.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { because, reworded } from '../reason.ts';
import { whyNoReply } from '../replying/explain.ts';
import { ms } from '../wording.ts';
import { type Outcome, outcome } from './check.ts';

export function start({ line, call: { timeline, turns } }: TurnFacts): Outcome | undefined {
  const missed = timeline.notes('anchor_missed').find(({ turn }) => turn === line.number);
  if (!missed) return undefined;
  return outcome(false, missed.waitedFor, `a timeout after ${ms(missed.timeout)}`, () => {
    const before = turns.findLast((turn) => turn.line.number < line.number && turn.line.spoken);
    if (missed.waitedFor === 'the agent to stop speaking')
      return because('slow', 'if a reply may be this long, raise timeout');
    const why = before?.reply.audio.length === 0 ? whyNoReply(before) : undefined;
    return reworded(why, (text) => `in turn ${before!.line.number}, ${text}`);
  });
}

/** For a line that the call never came to. Merely waiting or hanging up is no loss, unless it has checks. */
export function unreached(script: Turn, { endedBy }: CallFacts): Outcome | undefined {
  const idle = script.hangup || script.silence !== undefined || script.mute !== undefined;
  if (endedBy === null || (idle && Object.keys(script.expect).length === 0)) return undefined;
  const ending = {
    agent: 'the agent hung up',
    transfer: 'the call was transferred',
    caller: 'the caller hung up',
  };
  return outcome(false, 'the line to be reached', 'the end of the call', () =>
    because('call_ended', `${ending[endedBy]} first`),
  );
}

export const NO_LINE = 'no line was spoken, since the if of each did not hold';

export function nothingSaid(): Outcome {
  return outcome(false, 'a line to be spoken', 'none', () => because('scenario', NO_LINE));
}
