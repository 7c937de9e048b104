import type { Awareness } from '../caller/awareness.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import type { VadStream } from '../contracts/parts.ts';
import type { Utterance } from '../contracts/speech.ts';
import { energyVad } from '../endpointing/energy-vad.ts';
import { FRAME_SAMPLES } from '../pcm/frames.ts';
import type { Recorder } from '../trace/recorder.ts';
import { UnmatchedAudio } from './unmatched-audio.ts';
import { WordTracker } from './word-tracker.ts';

const ONSET = fromMs(20);
const BRIDGED_GAP = fromMs(150);
/** About −50 dBFS. */
const QUIET_PEAK = 100;
const SILENCE = new Int16Array(FRAME_SAMPLES);

/** The caller's hearing: when the agent is audible, and which of its words arrive. */
export class Ear {
  readonly #trace: Recorder;
  readonly #agent: Awareness;
  readonly #atEar: WordTracker;
  /** Listens before a line that has faults, to tell what the agent left out from what the line lost. */
  readonly #beforeLine: WordTracker | undefined;
  readonly #unmatched: UnmatchedAudio;
  readonly #vad: VadStream;
  /** The call's time at the first sample heard. */
  #origin: Samples | undefined;
  #lastPlayedSound: Samples = -Infinity;

  constructor(trace: Recorder, agent: Awareness, isLineClean: boolean) {
    this.#trace = trace;
    this.#agent = agent;
    this.#unmatched = new UnmatchedAudio(trace);
    this.#atEar = this.#track('word_played', isLineClean);
    this.#beforeLine = isLineClean ? undefined : this.#track('word_sent', true);
    this.#vad = energyVad.open(
      ({ kind, at }) => (kind === 'speech_started' ? this.#started(at) : this.#stopped(this.#origin! + at)),
      { onset: ONSET, silence: BRIDGED_GAP },
    );
  }

  /** The voice has made this for the agent, which may play all, some or none of it. */
  expect(speech: number, utterance: Utterance): void {
    if (utterance.words.length === 0) return;
    this.#atEar.expect(speech, utterance);
    this.#beforeLine?.expect(speech, utterance);
    this.#unmatched.made(utterance);
  }

  cleared(): void {
    this.#atEar.cleared();
    this.#beforeLine?.cleared();
  }

  /** `played` is the frame as it left the playout, and `heard` as it came off the line. */
  hear(played: Int16Array | undefined, heard: Int16Array, at: Samples): void {
    this.#origin ??= at - FRAME_SAMPLES;
    if (played) this.#notePlayout(played, at);
    this.#vad.push(heard);
    const isQuiet = this.#agent.speakingSince === undefined;
    this.#atEar.push(heard, isQuiet);
    this.#beforeLine?.push(played ?? SILENCE, isQuiet);
    this.#unmatched.push(played ?? SILENCE, this.#lastPlayedSound === at, at);
  }

  close(at: Samples): void {
    this.#atEar.close();
    this.#beforeLine?.close();
    this.#unmatched.close();
    if (this.#agent.speakingSince !== undefined) this.#stopped(at - this.#vad.silenceDuration);
  }

  #track(note: 'word_played' | 'word_sent', isBeforeLine: boolean): WordTracker {
    return new WordTracker(({ id, index, start, end, heard, silent }, text) => {
      if (!heard && !silent && isBeforeLine) this.#trace.note({ note: 'word_garbled', speech: id, index });
      if (!heard) return;
      const span = { start: this.#origin! + start, end: this.#origin! + end };
      this.#unmatched.wordFound(span.end);
      this.#trace.note({ note, speech: id, index, text, ...span });
    });
  }

  #started(position: Samples): void {
    this.#agent.speakingSince = this.#agent.lastSpeechStart = this.#origin! + position;
  }

  #stopped(end: Samples): void {
    const start = this.#agent.speakingSince ?? end;
    this.#agent.speakingSince = undefined;
    this.#agent.lastSpeechEnd = end;
    this.#trace.note({ note: 'audible', start, end });
  }

  #notePlayout(frame: Int16Array, at: Samples): void {
    const first = frame.findIndex((sample) => sample > QUIET_PEAK || sample < -QUIET_PEAK);
    if (first < 0) return;
    const start = at - FRAME_SAMPLES + first;
    if (start - this.#lastPlayedSound >= BRIDGED_GAP - FRAME_SAMPLES)
      this.#trace.note({ note: 'playout_started', start });
    this.#lastPlayedSound = at;
  }
}
