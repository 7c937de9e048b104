import { fromMs, type Samples } from '../../clock/samples.ts';
import { speechParts } from '../../scenario/speech.ts';
import { joinWords, splitWords, trimPunctuation } from '../../text/words.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { because, type Reason } from '../reason.ts';
import type { PlayedTurn, Timeline } from '../timeline.ts';
import { ms, quoted, shortened, some } from '../wording.ts';
import type { Commit } from './commits.ts';
import type { BlamedEdit } from './edits.ts';

/** A gap between words that is shorter than this is no pause. */
const MIN_PAUSE = fromMs(150);
/** How far into the next word a VAD may be before it notices. */
const VAD_ONSET = fromMs(250);

export function whyEdited(edits: readonly BlamedEdit[]): Reason | undefined {
  if (edits.length === 0) return undefined;
  const runs: BlamedEdit[] = [];
  for (const edit of edits) {
    const run = runs.at(-1);
    const alike = run?.op === edit.op && run.cause === edit.cause && run.detail === edit.detail;
    if (!alike || !edit.adjoins) runs.push(edit);
    else
      runs[runs.length - 1] = {
        ...run,
        sent: joinWords([run.sent, edit.sent]),
        heard: joinWords([run.heard, edit.heard]),
      };
  }
  const phrases = runs.map(({ op, sent, heard, cause, detail }) => {
    const what = {
      replace: `${shortened(sent)} was heard as ${shortened(heard)}`,
      delete: `${quoted(sent)} was lost`,
      insert: `${quoted(heard)} was added`,
    }[op];
    const reason = [cause, detail].filter(Boolean).join(': ');
    return reason ? `${what} (${reason})` : what;
  });
  return because(edits[0]!.cause ?? 'misheard', some(phrases));
}

/** Why the line was never committed. */
export function whyNoTurn({ line, hearing, call }: TurnFacts): Reason | undefined {
  const { timeline, hearings } = call;
  if (!line.spoken) return undefined;
  const faults = hearings.fates.faults(line);
  const scripted = faults.length > 0 ? ` (scripted: ${some(faults, ', ')})` : '';
  const final = hearing.finals.find(({ keys }) => keys.length > 0);
  const blames = splitWords(line.sent).map((_, word) => hearings.fates.blame(line, word, []));
  if (final) {
    const detail = blames.find((blame) => blame?.cause === 'late')?.detail;
    if (detail?.startsWith('carried')) return because('late', `its words were ${detail}`);
    if (final.at >= timeline.end)
      return because('late', `the final came ${ms(final.at - timeline.end)} after the hang-up`);
    const tooFew = hearings.fates.underMinWords(line);
    if (tooFew) return because('min_words', `the agent dropped it: ${tooFew}`);
    const noticed = timeline.during(line, timeline.events('user_state_changed'));
    if (timeline.events('user_state_changed').length > 0 && noticed.at(-1)?.to_state === 'speaking') {
      return because('vad', 'the VAD never heard the speech end');
    }
    const never = `the recogniser wrote ${quoted(final.text)}, but the agent never committed it`;
    const deaf = timeline.events('user_state_changed').length > 0 && noticed.length === 0;
    return deaf
      ? because('vad', `${never}: its VAD did not notice ${ms(line.end - line.start)} of speech`)
      : because('uncommitted', never);
  }
  if (scripted)
    return because(
      'no_final',
      `${hearing.finals.length > 0 ? 'the final was empty' : 'no final came'}${scripted}`,
    );
  if (timeline.parts.stt !== 'kept' && timeline.notes('audio_taken').length === 0) {
    return because('deaf', 'the recogniser was never given any audio');
  }
  const reasons = blames.flatMap((blame) =>
    blame ? [[blame.cause, blame.detail].filter(Boolean).join(': ')] : [],
  );
  return reasons.length > 0
    ? because(blames.find(Boolean)!.cause ?? 'misheard', `every word was lost (${some(reasons)})`)
    : because('no_final', 'no final came');
}

/** Why this commit was not the line's only one. */
export function whySplit(turn: TurnFacts, commit: Commit): Reason | undefined {
  const { line, hearing, call } = turn;
  const arrived = commit.at - call.timeline.delay('inbound');
  const word = line.words.findLastIndex((spoken) => spoken.end <= arrived);
  for (const last of [word, word - 1]) {
    const [before, after] = [line.words[last], line.words[last + 1]];
    if (!before || !after || after.start - before.end < MIN_PAUSE || arrived > after.start + VAD_ONSET)
      continue;
    const pause = scriptedPause(line, last) ?? after.start - before.end;
    const where = line.script.say === undefined ? ` after "${trimPunctuation(before.text)}"` : '';
    const named = `the ${ms(pause)} pause${where}`;
    const limit = call.timeline.setting(commit.reason === 'max_delay' ? 'maxDelay' : 'minDelay') ?? 0;
    const outlasted = `outlasted ${limitOf(call.timeline, commit)}`;
    if (pause >= limit) return because('pause', `${named} ${outlasted}`);
    // The silence that a VAD sees is longer than the pause, at one end or the other.
    const beyond =
      arrived >= after.start
        ? 'the VAD had yet to notice the next word'
        : 'the VAD took the fading word for silence';
    return because('pause', `${named}, and ${ms(limit - pause)} in which ${beyond}, ${outlasted}`);
  }
  if (arrived < line.end) {
    const early = `the turn was committed ${ms(line.end - arrived)} before the caller had finished`;
    const stall = stallAt(call.timeline, commit.at);
    return stall === undefined
      ? because('split', early)
      : because('stall', `${early}: a ${ms(stall)} stall of the line was taken for silence`);
  }
  const next = hearing.turns[hearing.turns.indexOf(commit) + 1];
  if (!next) return undefined;
  const final = next.finals[0];
  if (!final || next.finals.every(({ holds }) => holds.length === 0)) {
    const what = next.text ? quoted(next.text) : 'a turn with no words';
    return because('unprompted', `${what} was committed, which the caller never said`);
  }
  const repeats = commit.finals.some(({ holds: [range] }) =>
    final.holds.some(({ turn: other, from }) => other === range?.turn && from === range.from),
  );
  const which = repeats ? 'a final that repeats the words' : 'the final';
  return final.at >= commit.at
    ? because('late', `${which} came ${ms(final.at - commit.at)} after the commit`)
    : undefined;
}

/** The length of the stall that was holding the caller's audio back at this time. */
function stallAt(timeline: Timeline, at: Samples): Samples | undefined {
  const stall = timeline.notes('line_stalls').find(({ direction }) => direction === 'inbound');
  if (!stall) return undefined;
  const since = at - (timeline.notes('call_started')[0]?.at ?? 0) - stall.first;
  const into = stall.every ? since % stall.every : since;
  return into > 0 && into <= stall.duration ? stall.duration : undefined;
}

function scriptedPause(line: PlayedTurn, afterWord: number): Samples | undefined {
  let words = 0;
  let pause: Samples | undefined;
  for (const part of speechParts(line.script.say ?? '')) {
    if (typeof part === 'string') words += splitWords(part).length;
    else if (words === afterWord + 1) pause = (pause ?? 0) + part.pause;
  }
  return pause;
}

/** Another agent's settings are its own, so a value is named only where it is known. */
export function limitOf(timeline: Timeline, commit: Commit): string {
  const isMax = commit.reason === 'max_delay';
  const [key, value] = [isMax ? 'max_delay' : 'min_delay', timeline.setting(isMax ? 'maxDelay' : 'minDelay')];
  return value === undefined ? "the agent's wait for the end of a turn" : `${key} (${ms(value)})`;
}

/** Every word of the call that was heard wrongly. */
export function whyMisheard({ turns }: CallFacts): Reason | undefined {
  return whyEdited(
    turns.flatMap(({ line, hearing }) =>
      (hearing.compared?.edits ?? []).filter(({ turn }) => turn === line.number),
    ),
  );
}
