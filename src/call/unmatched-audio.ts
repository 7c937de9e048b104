import { fromMs, type Samples } from '../clock/samples.ts';
import type { Utterance } from '../contracts/speech.ts';
import { isPeriodic, PERIODICITY_SAMPLES } from '../endpointing/periodicity.ts';
import { Listener } from '../listening/listener.ts';
import { concat, FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import { rmsDbfs } from '../pcm/levels.ts';
import { resample } from '../pcm/resample.ts';
import { joinWords } from '../text/words.ts';
import type { Span, UnmatchedSound } from '../trace/notes.ts';
import type { Recorder } from '../trace/recorder.ts';

/** Longer than a breath, and than the listener needs to place a short word. */
const STRETCH_GAP = fromMs(600);
const MIN_LENGTH = fromMs(200);
const MAX_FRAMES = fromMs(30_000) / FRAME_SAMPLES;
const MAX_STRETCHES = 100;
const MAX_UTTERANCES = 40;
/** Trying every rate is slow, and a wrong one shows in the first few replies. */
const MAX_RATE_TESTS = 6;
const RATE_TEST_LENGTH = fromMs(4000);
const RATES_HZ = [24_000, 48_000, 32_000, 22_050, 44_100];
/** Pairs of rates that get mixed up: what the audio is, and what it is played as. */
const MIX_UPS = [...RATES_HZ.map((hz) => [RATE_HZ, hz]), [24_000, 22_050], [48_000, 44_100]].flatMap(
  ([a, b]) =>
    [
      [a!, b!],
      [b!, a!],
    ] as const,
);
/** Over half of the loud part of speech has a pitch. */
const MIN_PITCHED_SHARE = 0.15;
const LOUD_RANGE_DB = 20;
const MAX_PITCH_PROBES = 50;

interface Stretch extends Span {
  readonly pcm: Int16Array;
  /** What our voice had made by its end, oldest first. */
  readonly utterances: readonly Utterance[];
}

/** Keeps the agent's audio in which no expected word was found, and says what it was instead. */
export class UnmatchedAudio {
  readonly #trace: Pick<Recorder, 'note'>;
  readonly #kept: Stretch[] = [];
  #utterances: readonly Utterance[] = [];
  #open: { start: Samples; end: Samples; frames: Int16Array[] } | undefined;
  #lastWordEnd: Samples = -Infinity;

  constructor(trace: Pick<Recorder, 'note'>) {
    this.#trace = trace;
  }

  made(utterance: Utterance): void {
    this.#utterances = [...this.#utterances.slice(1 - MAX_UTTERANCES), utterance];
  }

  wordFound(end: Samples): void {
    this.#lastWordEnd = Math.max(this.#lastWordEnd, end);
  }

  push(frame: Int16Array, hasSound: boolean, at: Samples): void {
    if (hasSound) (this.#open ??= { start: at - FRAME_SAMPLES, end: at, frames: [] }).end = at;
    if (!this.#open) return;
    if (this.#open.frames.length < MAX_FRAMES) this.#open.frames.push(frame);
    if (at - this.#open.end >= STRETCH_GAP) this.#endStretch();
  }

  /** The slow part waits until now, so that it cannot hold up a call in real time. */
  close(): void {
    this.#endStretch();
    for (const [index, { pcm, utterances, ...span }] of this.#kept.entries()) {
      const sound =
        asRepeat(pcm, utterances) ?? (index < MAX_RATE_TESTS ? atAnotherRate(pcm, utterances) : undefined);
      if (sound) this.#trace.note({ note: 'audio_unmatched', ...sound, ...span });
    }
  }

  #endStretch(): void {
    const open = this.#open;
    this.#open = undefined;
    if (!open || this.#lastWordEnd > open.start || open.end - open.start < MIN_LENGTH) return;
    const { frames, ...span } = open;
    const pcm = concat(frames);
    if (isStatic(pcm)) this.#trace.note({ note: 'audio_unmatched', sound: 'static', ...span });
    else if (this.#utterances.length > 0 && this.#kept.length < MAX_STRETCHES)
      this.#kept.push({ ...span, pcm, utterances: this.#utterances });
  }
}

function isStatic(pcm: Int16Array): boolean {
  const count = Math.floor(pcm.length / PERIODICITY_SAMPLES);
  const windows = Array.from({ length: count }, (_, index) =>
    pcm.subarray(index * PERIODICITY_SAMPLES, (index + 1) * PERIODICITY_SAMPLES),
  );
  const levels = windows.map((window) => rmsDbfs(window));
  const floor = Math.max(...levels) - LOUD_RANGE_DB;
  const loud = windows.filter((_, index) => levels[index]! > floor);
  const probes = loud.filter((_, index) => index % Math.ceil(loud.length / MAX_PITCH_PROBES) === 0);
  return (
    probes.filter((window) => isPeriodic(Float32Array.from(window), 0)).length <
    MIN_PITCHED_SHARE * probes.length
  );
}

function asRepeat(pcm: Int16Array, utterances: readonly Utterance[]): UnmatchedSound | undefined {
  const text = wordsIn(pcm, utterances);
  return text === undefined ? undefined : { sound: 'repeat', text };
}

function atAnotherRate(pcm: Int16Array, utterances: readonly Utterance[]): UnmatchedSound | undefined {
  const start = pcm.subarray(0, RATE_TEST_LENGTH);
  const found = MIX_UPS.find(([isHz, playedHz]) =>
    wordsIn(resample(start, isHz, playedHz), utterances.slice(-4)),
  );
  return found && { sound: 'wrong_rate', speed: found[1] / found[0] };
}

/** Nothing, where so few words are found that it may be chance. */
function wordsIn(pcm: Int16Array, utterances: readonly Utterance[]): string | undefined {
  const listener = new Listener();
  for (const [id, utterance] of utterances.entries()) listener.expect(id, utterance);
  const heard = [...listener.push(concat([pcm, new Int16Array(STRETCH_GAP)])), ...listener.flush()].filter(
    (word) => word.heard,
  );
  const isSure = heard.length >= Math.min(3, utterances[heard[0]?.id ?? 0]!.words.length);
  return isSure ? joinWords(heard.map(({ id, index }) => utterances[id]!.words[index]!.text)) : undefined;
}
