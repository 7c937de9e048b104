import type { Samples } from '../../clock/samples.ts';
import type { Call } from '../../contracts/agent.ts';
import type { Line } from '../../contracts/line.ts';
import type { Utterance } from '../../contracts/speech.ts';
import { messageOf } from '../../errors/errors.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { joinWords } from '../../text/words.ts';

const TTS_ATTEMPTS = 2;

interface Speech {
  readonly text: string;
  /** Only being cut off ends it: it is not dropped while it waits. */
  readonly kept: boolean;
  readonly done: (interrupted: boolean) => void;
  audio?: Utterance;
}

interface Playing {
  readonly speech: Speech;
  readonly mark: number;
  /** Moved forward by each pause. */
  startedAt: Samples;
  pausedAt: Samples | undefined;
}

/** Says one thing at a time, and tells the trace how much of each was played. */
export class Speaker {
  readonly #line: Line;
  readonly #call: Call;
  readonly #changed: () => void;
  #waiting: Speech[] = [];
  #playing: Playing | undefined;
  #marks = 0;

  constructor(line: Line, call: Call, changed: () => void) {
    this.#line = line;
    this.#call = call;
    this.#changed = changed;
  }

  /** `ready`: the next speech has its audio, and waits for `begin`. */
  get status(): 'idle' | 'ready' | 'playing' | 'paused' {
    if (this.#playing) return this.#playing.pausedAt === undefined ? 'playing' : 'paused';
    return this.#waiting[0]?.audio ? 'ready' : 'idle';
  }

  /** Resolves, once it is over, to whether the caller cut it off or made it stale. */
  say(text: string, kept = false): Promise<boolean> {
    if (!text.trim()) return Promise.resolve(false);
    return new Promise((done) => {
      const speech = { text, kept, done };
      this.#waiting.push(speech);
      void this.#synthesise(speech);
    });
  }

  begin(): void {
    const speech = this.#waiting.shift()!;
    const mark = ++this.#marks;
    this.#playing = { speech, mark, startedAt: this.#call.clock.now(), pausedAt: undefined };
    this.#line.send({ kind: 'audio', pcm: speech.audio!.pcm, rateHz: RATE_HZ });
    this.#line.send({ kind: 'mark', id: mark });
  }

  played(mark: number): void {
    if (this.#playing?.mark !== mark) return;
    // The last of it was already on its way when it was paused.
    if (this.status === 'paused') this.#line.send({ kind: 'resume' });
    this.#finish(this.#playing.speech.text, false);
    this.#changed();
  }

  pause(): void {
    this.#playing!.pausedAt = this.#call.clock.now();
    this.#line.send({ kind: 'pause' });
    this.#call.emit({ event: 'agent_interrupted' });
  }

  resume(): void {
    const playing = this.#playing!;
    playing.startedAt += this.#call.clock.now() - playing.pausedAt!;
    playing.pausedAt = undefined;
    this.#line.send({ kind: 'resume' });
    this.#call.emit({ event: 'agent_resumed' });
  }

  /** Cuts off what is playing, and drops what waits unless it is kept. */
  interrupt(): void {
    const status = this.status;
    if (status === 'playing') this.#call.emit({ event: 'agent_interrupted' });
    if (this.#playing) {
      this.#finish(this.#playedSoFar(this.#playing), true);
      this.#line.send({ kind: 'clear' });
    }
    if (status === 'paused') this.#line.send({ kind: 'resume' });
    this.#drop((speech) => !speech.kept);
  }

  close(): void {
    if (this.#playing) this.#finish(this.#playedSoFar(this.#playing), true);
    this.#drop(() => true);
  }

  #drop(isStale: (speech: Speech) => boolean): void {
    for (const speech of this.#waiting.filter(isStale)) speech.done(true);
    this.#waiting = this.#waiting.filter((speech) => !isStale(speech));
  }

  #playedSoFar({ speech, startedAt, pausedAt }: Playing): string {
    const position = (pausedAt ?? this.#call.clock.now()) - startedAt;
    const words = speech.audio!.words.filter(({ start, end }) => (start + end) / 2 <= position);
    return joinWords(words.map((word) => word.text));
  }

  #finish(transcript: string, interrupted: boolean): void {
    if (transcript) this.#call.emit({ event: 'transcript_final', role: 'agent', transcript });
    this.#playing!.speech.done(interrupted);
    this.#playing = undefined;
  }

  async #synthesise(speech: Speech): Promise<void> {
    let message = 'the voice gave no sound';
    for (let attempt = 0; attempt < TTS_ATTEMPTS && !speech.audio; attempt++) {
      try {
        const audio = await this.#call.parts.tts.say(speech.text);
        if (audio.pcm.some((sample) => sample !== 0)) speech.audio = audio;
      } catch (error) {
        message = messageOf(error);
      }
      if (!this.#waiting.includes(speech)) return;
    }
    if (!speech.audio) {
      this.#call.emit({ event: 'error', source: 'tts', message });
      this.#waiting = this.#waiting.filter((other) => other !== speech);
      speech.done(false);
    }
    this.#changed();
  }
}
