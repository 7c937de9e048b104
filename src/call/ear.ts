import type { Awareness } from '../caller/awareness.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import type { VadStream } from '../contracts/parts.ts';
import type { Utterance } from '../contracts/speech.ts';
import { energyVad } from '../endpointing/energy-vad.ts';
import { FRAME_SAMPLES } from '../pcm/frames.ts';
import { Listener, type WordVerdict } from '../listening/listener.ts';
import type { Recorder } from '../trace/recorder.ts';

const ONSET = fromMs(20);
const BRIDGED_GAP = fromMs(150);
/** About −50 dBFS. */
const QUIET_PEAK = 100;
const MAX_EXPECTED = 40;

/** The caller's hearing: when the agent is audible, and which of its words arrive. */
export class Ear {
  readonly #trace: Recorder;
  readonly #agent: Awareness;
  readonly #listener = new Listener();
  readonly #expected = new Map<number, Utterance>();
  readonly #vad: VadStream;
  #cleared: number[] = [];
  /** The call's time at the first sample heard. */
  #origin: Samples | undefined;
  #lastPlayedSound: Samples = -Infinity;

  constructor(trace: Recorder, agent: Awareness) {
    this.#trace = trace;
    this.#agent = agent;
    this.#vad = energyVad.open(
      ({ kind, at }) => (kind === 'speech_started' ? this.#started(at) : this.#stopped(this.#origin! + at)),
      { onset: ONSET, silence: BRIDGED_GAP },
    );
  }

  /** The voice has made this for the agent, which may play all, some or none of it. */
  expect(speech: number, utterance: Utterance): void {
    if (utterance.words.length === 0) return;
    this.#expected.set(speech, utterance);
    this.#listener.expect(speech, utterance);
    const [oldest] = this.#expected.keys();
    if (this.#expected.size > MAX_EXPECTED) this.#forget(oldest!);
  }

  /** The agent dropped its queue. What is still on the line is heard out first. */
  cleared(): void {
    this.#cleared = [...this.#expected.keys()];
  }

  /** `played` is the frame as it left the playout, and `heard` as it came off the line. */
  hear(played: Int16Array | undefined, heard: Int16Array, at: Samples): void {
    this.#origin ??= at - FRAME_SAMPLES;
    if (played) this.#notePlayout(played, at);
    this.#vad.push(heard);
    this.#noteWords(this.#listener.push(heard));
    if (this.#cleared.length > 0 && this.#agent.speakingSince === undefined) {
      for (const speech of this.#cleared.splice(0)) this.#forget(speech);
    }
  }

  close(at: Samples): void {
    this.#noteWords(this.#listener.flush());
    if (this.#agent.speakingSince !== undefined) this.#stopped(at - this.#vad.silenceDuration);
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

  #forget(speech: number): void {
    if (!this.#expected.has(speech)) return;
    this.#noteWords(this.#listener.forget(speech));
    this.#expected.delete(speech);
  }

  #noteWords(verdicts: readonly WordVerdict[]): void {
    for (const { id, index, heard, start, end } of verdicts) {
      const words = this.#expected.get(id)?.words;
      if (!words || !heard) continue;
      const span = { start: this.#origin! + start, end: this.#origin! + end };
      this.#trace.note({ note: 'word_played', speech: id, index, text: words[index]!.text, ...span });
      if (index === words.length - 1) this.#expected.delete(id);
    }
  }
}
