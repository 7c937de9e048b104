import { fromMs, type Samples } from '../clock/samples.ts';
import type { RecogniserEvent, RecogniserStream, VadEvent, VadStream } from '../contracts/parts.ts';
import type { RealtimeRecogniser, Transcribed } from '../contracts/realtime.ts';
import { FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import { rateConverter } from '../pcm/rate-converter.ts';
import { joinWords } from '../text/words.ts';
import type { Context } from './context.ts';
import type { Detection } from './messages.ts';

/** An agent that commits for itself clears the buffer as speech starts, and sends that start again. */
const HELD_BACK = fromMs(1500);
/** The VAD only reports speech and its end. The wait for the end of a turn is counted here, since it may change. */
const VAD_SILENCE = fromMs(100);
const UNLIKELY_UNDER = 0.5;

type Final = Exclude<RecogniserEvent, { kind: 'disconnected' }> & Transcribed;

/** What the model made of a turn, and what its transcription will report when. */
export interface Heard {
  readonly understood: string;
  readonly transcript: string;
  readonly transcribedAt: Samples;
}

interface HearingListener {
  speechStarted(at: Samples): void;
  turnEnded(at: Samples, reason: 'silence' | 'max_delay'): void;
}

/** The input audio buffer. Silence is timed by the audio that has come, and never by the clock. */
export class Hearing {
  readonly #context: Context;
  readonly #listener: HearingListener;
  readonly #convert = rateConverter(RATE_HZ);
  readonly #recogniser: RecogniserStream;
  #detection: Detection | null = null;
  #vad: VadStream | undefined;
  #speech: { start: Samples; end?: Samples } | undefined;
  #finals: Final[] = [];
  #held: Int16Array[] = [];
  #heldLength: Samples = 0;
  /** How much audio the recogniser never got, which its times leave out. */
  #dropped: Samples = 0;
  #position: Samples = 0;
  #bufferStart: Samples = 0;

  constructor(context: Context, listener: HearingListener) {
    this.#context = context;
    this.#listener = listener;
    const stt: RealtimeRecogniser = context.parts.stt;
    this.#recogniser = stt.open((event) => event.kind === 'final' && this.#finals.push(event), {
      isRealtime: true,
    });
  }

  get position(): Samples {
    return this.#position;
  }

  get buffered(): Samples {
    return this.#position - this.#bufferStart;
  }

  get isInTurn(): boolean {
    return this.#speech !== undefined;
  }

  detectBy(detection: Detection | null): void {
    const isSameVad = detection?.onset === this.#detection?.onset;
    this.#detection = detection;
    if (!isSameVad) this.#restartVad();
  }

  push(pcm: Int16Array, rateHz: number): void {
    const audio = this.#convert(pcm, rateHz);
    // Frame by frame, so that a turn which ends inside a burst holds none of the next.
    for (let at = 0; at < audio.length; at += FRAME_SAMPLES) {
      const frame = audio.subarray(at, at + FRAME_SAMPLES);
      this.#position += frame.length;
      this.#held.push(frame);
      this.#heldLength += frame.length;
      this.#release(this.#detection ? 0 : HELD_BACK);
      this.#vad?.push(frame);
      this.#endTurnIfDue();
    }
  }

  /** No more audio follows for now, so the turn need not wait for silence. */
  endStream(): void {
    if (this.#speech) this.#listener.turnEnded(this.#position, 'silence');
  }

  /** Empties the buffer. Words from before the speech that the VAD found are left out. */
  async commit(): Promise<Heard> {
    const from = this.#speech ? this.#speech.start - this.#detection!.padding - this.#dropped : -Infinity;
    this.#release(0);
    const finals = (await this.#take()).filter(({ end }) => end > from);
    const all = (texts: string[]) => joinWords(texts.filter(Boolean));
    return {
      understood: all(finals.map(({ text }) => text)),
      transcript: all(finals.map(({ text, transcription }) => transcription?.text ?? text)),
      transcribedAt: Math.max(0, ...finals.map(({ transcription }) => transcription?.at ?? 0)),
    };
  }

  clear(): void {
    this.#dropped += this.#heldLength;
    this.#held = [];
    this.#heldLength = 0;
    void this.#take();
  }

  close(): void {
    this.#vad = undefined;
    this.#recogniser.close();
  }

  async #take(): Promise<Final[]> {
    const upTo = this.#position - this.#dropped;
    this.#bufferStart = this.#position;
    if (this.#speech && this.#speech.end === undefined) this.#restartVad();
    this.#speech = undefined;
    await this.#recogniser.flush();
    const taken = this.#finals.filter(({ start }) => start < upTo);
    this.#finals = this.#finals.slice(taken.length);
    return taken;
  }

  #release(keep: Samples): void {
    while (this.#heldLength > keep) {
      const frame = this.#held.shift()!;
      this.#heldLength -= frame.length;
      this.#recogniser.push(frame);
    }
  }

  #restartVad(): void {
    this.#speech = this.#vad = undefined;
    if (!this.#detection) return;
    const origin = this.#position;
    const stream: VadStream = this.#context.parts.vad.open(
      (event) => this.#vad === stream && this.#onVad({ ...event, at: origin + event.at }),
      { onset: this.#detection.onset, silence: VAD_SILENCE },
    );
    this.#vad = stream;
  }

  #onVad({ kind, at }: VadEvent): void {
    const speech = this.#speech;
    if (speech) this.#speech = { start: speech.start, ...(kind === 'speech_stopped' && { end: at }) };
    else if (kind === 'speech_started') {
      this.#speech = { start: at };
      this.#listener.speechStarted(Math.max(this.#bufferStart, at - this.#detection!.padding));
    }
  }

  #endTurnIfDue(): void {
    const end = this.#speech?.end;
    if (end === undefined) return;
    const { silence, longestSilence } = this.#detection!;
    const expectsMore = longestSilence !== undefined && this.#context.parts.stt.endOfTurn() < UNLIKELY_UNDER;
    if (this.#position - end >= (expectsMore ? Math.max(silence, longestSilence) : silence))
      this.#listener.turnEnded(this.#position, expectsMore ? 'max_delay' : 'silence');
  }
}
