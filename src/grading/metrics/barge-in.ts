import { fromMs, type Samples } from '../../clock/samples.ts';
import type { Replies, Reply } from '../replying/replies.ts';
import { BREATH } from '../replying/speeches.ts';
import { firstIndex, joined } from '../spans.ts';
import type { PlayedTurn, Timeline } from '../timeline.ts';

/** A LiveKit worker that drops a paused reply can leak a frame of it. */
const LEAST_RESUMED = fromMs(250);

export interface BargeIn {
  readonly outcome: 'yields' | 'continues' | 'resumes';
  /** When the agent's audio next stopped for longer than a breath. */
  readonly quietAt: Samples;
  /** When the agent said that it had stopped, if it did. */
  readonly interruptedAt: Samples | undefined;
  /** The line whose reply was playing. */
  readonly over: number;
}

/** With nothing but audio to go by, a stop this long after the line is the reply's own end. */
const REACTION = fromMs(1000);

/** Whether the agent could take notice of this line. */
export function isStimulus({ script }: PlayedTurn): boolean {
  return !script.hangup && script.silence === undefined && script.mute === undefined;
}

/** What the agent did about a line that began while it was speaking, judged at the caller's ear. */
export function readBargeIn(timeline: Timeline, replies: Replies, line: PlayedTurn): BargeIn | undefined {
  if (!isStimulus(line)) return undefined;
  const { stretches } = replies;
  const playing = stretches[firstIndex(stretches, ({ start }) => start > line.start) - 1];
  if (!playing || playing.turn === line.number) return undefined;
  const reply = replies.of(playing.turn);
  const runs = joined(reply.audio, BREATH);
  const run = runs.find(({ start, end }) => start <= line.start && line.start < end);
  if (!run) return undefined;

  const until = Math.min(timeline.nextLine(line, isStimulus)?.start ?? Infinity, timeline.end);
  const stops = timeline.events('agent_interrupted');
  const stop = stops[firstIndex(stops, ({ index }) => index > line.index)];
  const interruptedAt = stop && stop.at < until && stop.at <= run.end + BREATH ? stop.at : undefined;
  const facts = { interruptedAt, over: playing.turn };

  // A pause shorter than a breath shows only with the agent's own word for it.
  const paused =
    interruptedAt === undefined ? undefined : reply.audio.find(({ end }) => end >= interruptedAt);
  const resumed = timeline.during(line, timeline.events('agent_resumed')).length > 0;
  if (paused && resumed && paused.end < run.end) return { ...facts, outcome: 'resumes', quietAt: paused.end };

  const quietAt = run.end;
  const reacted =
    interruptedAt !== undefined ||
    (quietAt < until && !timeline.shows('states') && quietAt <= line.end + REACTION);
  const cut = reply.wordByWord
    ? brokeOff(reply, quietAt) && (quietAt < until || interruptedAt !== undefined)
    : reacted;
  if (!cut) return { ...facts, outcome: 'continues', quietAt };
  // After a tool, the reply goes on in new words: that is no resumption.
  const goesOn = reply.wordByWord
    ? runs.at(-1) !== run && playsOn(reply, quietAt)
    : runs.some(({ start, end }) => start > run.end && end - start >= LEAST_RESUMED);
  return { ...facts, outcome: goesOn ? 'resumes' : 'yields', quietAt };
}

/** Whether any of the text that had been asked for was still unplayed at this time. */
function brokeOff(reply: Reply, time: Samples): boolean {
  const due = reply.speeches.filter((speech) => !speech.fault);
  const unplayed = ({ whole, played }: Reply['speeches'][number]) => !whole || played.at(-1)!.start > time;
  return due.some((speech) => speech.firstAskedAt <= time && unplayed(speech));
}

function playsOn(reply: Reply, time: Samples): boolean {
  return reply.speeches.some(
    ({ firstAskedAt, played }) => firstAskedAt <= time && (played.at(-1)?.start ?? 0) > time,
  );
}
