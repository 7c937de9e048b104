import { fromMs, type Samples } from '../../clock/samples.ts';
import { turnTakingOf } from '../../endpointing/profiles.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { speechParts } from '../../scenario/speech.ts';
import { joinWords, splitWords, trimPunctuation } from '../../text/words.ts';
import type { TurnFacts } from '../facts.ts';
import type { PlayedTurn, Timeline } from '../timeline.ts';
import { ms, quoted, shortened, some } from '../wording.ts';
import type { Commit } from './commits.ts';
import type { BlamedEdit } from './edits.ts';

/** A gap between words that is shorter than this is no pause. */
const MIN_PAUSE = fromMs(150);
/** How far into the next word a VAD may be before it notices. */
const VAD_ONSET = fromMs(250);

export function describeEdits(edits: readonly BlamedEdit[]): string {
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
  return some(
    runs.map(({ op, sent, heard, cause, detail }) => {
      const what = {
        replace: `${shortened(sent)} was heard as ${shortened(heard)}`,
        delete: `${quoted(sent)} was lost`,
        insert: `${quoted(heard)} was added`,
      }[op];
      const because = [cause, detail].filter(Boolean).join(': ');
      return because ? `${what} (${because})` : what;
    }),
  );
}

/** Why the line was never committed. */
export function whyNoTurn({ line, hearing, call }: TurnFacts): string | undefined {
  const { timeline, hearings } = call;
  if (!line.spoken) return undefined;
  const faults = hearings.fates.faults(line);
  const scripted = faults.length > 0 ? ` (scripted: ${some(faults, ', ')})` : '';
  const final = hearing.finals.find(({ keys }) => keys.length > 0);
  const blames = splitWords(line.sent).map((_, word) => hearings.fates.blame(line, word, []));
  if (final) {
    const detail = blames.find((blame) => blame?.cause === 'late')?.detail;
    if (detail?.startsWith('carried')) return `its words were ${detail}`;
    if (final.at >= timeline.end) return `the final came ${ms(final.at - timeline.end)} after the hang-up`;
    const noticed = timeline.during(line, timeline.events('user_state_changed'));
    if (timeline.events('user_state_changed').length > 0 && noticed.at(-1)?.to_state === 'speaking') {
      return 'the VAD never heard the speech end';
    }
    const never = `the recogniser wrote ${quoted(final.text)}, but the agent never committed it`;
    const deaf = timeline.events('user_state_changed').length > 0 && noticed.length === 0;
    return deaf ? `${never}: its VAD did not notice ${ms(line.end - line.start)} of speech` : never;
  }
  if (scripted) return `${hearing.finals.length > 0 ? 'the final was empty' : 'no final came'}${scripted}`;
  if (timeline.scenario.stt !== 'own' && timeline.notes('audio_taken').length === 0) {
    return 'the recogniser was never given any audio';
  }
  const reasons = blames.flatMap((blame) =>
    blame ? [[blame.cause, blame.detail].filter(Boolean).join(': ')] : [],
  );
  return reasons.length > 0 ? `every word was lost (${some(reasons)})` : 'no final came';
}

/** Why this commit was not the line's only one. */
export function whySplit(turn: TurnFacts, commit: Commit): string | undefined {
  const { line, hearing, call } = turn;
  const { scenario } = call.timeline;
  const arrived = commit.at - call.timeline.delay('inbound');
  const word = line.words.findLastIndex((spoken) => spoken.end <= arrived);
  for (const last of [word, word - 1]) {
    const [before, after] = [line.words[last], line.words[last + 1]];
    if (!before || !after || after.start - before.end < MIN_PAUSE || arrived > after.start + VAD_ONSET)
      continue;
    const pause = scriptedPause(line, last) ?? after.start - before.end;
    const where = line.script.say === undefined ? ` after "${trimPunctuation(before.text)}"` : '';
    return `the ${ms(pause)} pause${where} outlasted ${limitOf(scenario, commit)}`;
  }
  if (arrived < line.end) {
    const early = `the turn was committed ${ms(line.end - arrived)} before the caller had finished`;
    const stall = stallAt(call.timeline, commit.at);
    return stall === undefined ? early : `${early}: a ${ms(stall)} stall of the line was taken for silence`;
  }
  const next = hearing.turns[hearing.turns.indexOf(commit) + 1];
  if (!next) return undefined;
  const final = next.finals[0];
  if (!final || next.finals.every(({ holds }) => holds.length === 0)) {
    return `${quoted(next.text)} was committed, which the caller never said`;
  }
  const repeats = commit.finals.some(({ holds: [range] }) =>
    final.holds.some(({ turn: other, from }) => other === range?.turn && from === range.from),
  );
  const which = repeats ? 'a final that repeats the words' : 'the final';
  return final.at >= commit.at ? `${which} came ${ms(final.at - commit.at)} after the commit` : undefined;
}

/** The length of the stall that was holding the caller's audio back at this time. */
function stallAt(timeline: Timeline, at: Samples): Samples | undefined {
  const { stall } = timeline.scenario.channel;
  if (!stall) return undefined;
  const since = at - (timeline.notes('call_started')[0]?.at ?? 0) - stall.at;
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
export function limitOf(scenario: Scenario, commit: Commit): string {
  const { agent, endpointing } = scenario;
  const key = commit.reason === 'max_delay' ? 'max_delay' : 'min_delay';
  const builtIn = Object.keys(agent).length === 0;
  const value =
    endpointing[key] ??
    (builtIn ? turnTakingOf(scenario)[key === 'max_delay' ? 'maxDelay' : 'minDelay'] : undefined);
  return value === undefined ? "the agent's wait for the end of a turn" : `${key} (${ms(value)})`;
}
