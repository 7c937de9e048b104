import type { TurnResult } from '../artifact/turn.ts';
import { toMs } from '../clock/samples.ts';
import type { TurnFacts } from './facts.ts';
import { earlyCutoffs, endpoint } from './metrics/endpoint.ts';
import { latency, latencySplit } from './metrics/latency.ts';
import type { Measure } from './metrics/measure.ts';
import { falseInterruptions, talkOver, timeToYield } from './metrics/overlap.ts';
import { deadAir } from './metrics/silence.ts';

export function turnResult(turn: TurnFacts): TurnResult {
  const { line, hearing, reply, tools, bargeIn, call } = turn;
  const { compared, mergedInto } = hearing;
  const read = (measure: Measure) => {
    const value = measure.value(turn);
    return value !== null && measure.unit === 'time' ? toMs(value) : value;
  };
  const commits = call.timeline.shows('commits') ? hearing.commits : [];
  const transcripts = call.timeline.notes('realtime_transcript');
  const reported = commits.map(
    ({ index, text }) => transcripts.find((note) => note.index === index + 1)?.text ?? text,
  );
  return {
    sent: line.sent,
    transcribed: hearing.finals.map(({ text }) => text),
    heard: hearing.commits.map(({ text }) => text),
    verdict: compared?.verdict ?? null,
    wer: compared?.wer ?? null,
    cer: compared?.cer ?? null,
    edits: (compared?.edits ?? [])
      .filter((edit) => edit.turn === line.number)
      .map(({ op, sent, heard, entity, cause }) => ({ op, sent, heard, entity, cause })),
    commits: commits.map(({ text, at, reason }) => ({ text, at_ms: toMs(at), reason })),
    reply: reply.text,
    reply_played: reply.played,
    tool_calls: tools.map((run) => run.call),
    timing: {
      speech_start_ms: toMs(line.start),
      speech_end_ms: toMs(line.end),
      endpoint_ms: read(endpoint),
      latency_ms: read(latency),
      latency_split: latencySplit(turn),
      yield_ms: read(timeToYield),
      talk_over_ms: read(talkOver),
      dead_air_ms: read(deadAir),
      early_cutoffs: read(earlyCutoffs),
      false_interruptions: read(falseInterruptions),
    },
    ...(reported.some((text, index) => text !== commits[index]!.text) && { reported }),
    ...(reply.cutOff && { reply_cut_off: true }),
    ...(reply.unheard.length > 0 && { reply_unheard: [...reply.unheard] }),
    ...(reply.fromText && { reply_from_text: true }),
    ...(bargeIn && { barge_in: bargeIn.outcome }),
    ...(mergedInto !== undefined && { merged_into: mergedInto }),
  };
}

/** A line that was skipped, or that the call never came to. */
export function unplayedResult(sent: string, skipped: boolean): TurnResult {
  return {
    sent,
    transcribed: [],
    heard: [],
    verdict: null,
    wer: null,
    cer: null,
    edits: [],
    commits: [],
    reply: null,
    reply_played: null,
    tool_calls: [],
    timing: {
      speech_start_ms: null,
      speech_end_ms: null,
      endpoint_ms: null,
      latency_ms: null,
      latency_split: null,
      yield_ms: null,
      talk_over_ms: null,
      dead_air_ms: null,
      early_cutoffs: null,
      false_interruptions: null,
    },
    ...(skipped && { skipped }),
  };
}
