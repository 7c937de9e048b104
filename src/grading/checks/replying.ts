import type { ExpectedReply, TurnExpect } from '../../scenario/schema/expect.ts';
import { describeMatcher, unmet } from '../../text/matcher.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { whyEdited } from '../hearing/explain.ts';
import { describeLine, NOT_SPEAKING, whyPlayedOn } from '../metrics/overlap.ts';
import { because, type Reason } from '../reason.ts';
import { whyNoReply, whyUnplayed } from '../replying/explain.ts';
import type { Reply } from '../replying/replies.ts';
import { ms, quoted } from '../wording.ts';
import { type Outcome, outcome } from './check.ts';

function judge(
  noun: string,
  { text, played, audio, cutOff }: Reply,
  stated: ExpectedReply,
  why: { silent(): Reason | undefined; cut(): Reason | undefined; other(): Reason | undefined },
): Outcome {
  const heard = audio.length > 0 || Boolean(played);
  const words = played ? quoted(played) : played === '' ? 'less than a word' : 'audio';
  const actual = heard
    ? `${words}${cutOff ? ', cut off' : ''}`
    : text === null
      ? `no ${noun}`
      : 'nothing audible';
  if (stated === 'none') return outcome(!heard, `no ${noun}`, actual, () => why.other());

  const { complete, ...matcher } = stated;
  const phrase = (clauses: readonly string[]) =>
    `a ${noun}${clauses.length > 0 ? ` that ${clauses.join(' and ')}` : ''}`;
  const ending = complete === undefined ? [] : [complete ? 'is played to its end' : 'is cut off'];
  const asked = describeMatcher(matcher);
  // Silence meets a check that only forbids words, but no other.
  const onlyForbids =
    asked.length > 0 && asked.length === matcher.not_contains?.length && complete === undefined;
  if (!heard && !onlyForbids && !(complete === false && cutOff && asked.length === 0)) {
    return outcome(false, phrase([...asked, ...ending]), actual, () => why.silent());
  }
  if (heard && played === null && asked.length > 0) {
    const missing = 'this agent does not show what it said (transcript_final events with role agent)';
    return outcome(false, phrase(asked), 'no evidence', () => because('no_evidence', missing));
  }
  const lacks = [...unmet(matcher, played ?? ''), ...(complete === cutOff ? ending : [])];
  return outcome(lacks.length === 0, phrase(lacks.length > 0 ? lacks : [...asked, ...ending]), actual, () =>
    cutOff && unmet(matcher, text ?? '').length === 0 ? why.cut() : why.other(),
  );
}

export function reply(turn: TurnFacts, stated: ExpectedReply): Outcome {
  const { line, hearing, call } = turn;
  return judge('reply', turn.reply, stated, {
    silent: () => whyNoReply(turn),
    cut: () => whyUnplayed(turn.reply, call),
    other: () =>
      !line.spoken && hearing.commits.length > 0
        ? because('unprompted', `the agent answered ${describeLine(line)}`)
        : whyEdited(hearing.compared?.edits ?? []),
  });
}

/** `first_speaker: agent` asks for a greeting of any kind. */
export function greeting(call: CallFacts, stated: ExpectedReply | undefined): Outcome | undefined {
  if (stated === undefined && call.expected.first_speaker !== 'agent') return undefined;
  const said = call.replies.of(0);
  const cut = () => whyUnplayed(said, call);
  return judge('greeting', said, stated ?? {}, {
    silent: () =>
      said.text === null ? because('inaudible', 'the agent said nothing before the first line') : cut(),
    cut,
    other: () => undefined,
  });
}

const DID = { yields: 'yielded', continues: 'continued', resumes: 'paused and resumed' };

export function bargeIn(turn: TurnFacts, stated: NonNullable<TurnExpect['barge_in']>): Outcome {
  const { line, bargeIn: seen } = turn;
  const expected = `an agent that ${stated}`;
  if (!seen) {
    return outcome(false, expected, 'no barge-in', () =>
      because('scenario', `${NOT_SPEAKING}: start it after agent_speaking, inside a longer reply`),
    );
  }
  return outcome(seen.outcome === stated, expected, `one that ${DID[seen.outcome]}`, () => {
    if (seen.outcome === 'continues') return whyPlayedOn(turn);

    const stopped = `${describeLine(line)} stopped the reply after ${ms(seen.quietAt - line.start)}`;
    return because('interrupted', seen.outcome === 'yields' ? `${stopped}, and it never went on` : stopped);
  });
}
