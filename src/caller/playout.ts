import type { Samples } from '../clock/samples.ts';
import type { AudioPacket } from '../contracts/line.ts';
import { FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import { Resampler } from '../pcm/resample.ts';

type Queued = Int16Array | { readonly mark: number };

/** Plays the agent's audio in real time, however fast it was sent, starting at the sample it arrived. */
export class Playout {
  /** Audio that has left the queue and that a clear or a pause can no longer reach. */
  #committed: Int16Array[] = [];
  #queue: Queued[] = [];
  #reached: number[] = [];
  #paused = false;
  #resampler: { rateHz: number; stream: Resampler } | undefined;
  #frame: Int16Array | undefined;
  #frameStart: Samples;
  #filled = 0;
  readonly #buffer: Samples;

  /** `buffer` is how much audio plays on after a clear or a pause. */
  constructor(start: Samples, buffer: Samples) {
    this.#frameStart = start;
    this.#buffer = buffer;
  }

  /** Whether there is more to hear, now or after a resume. */
  get hasAudio(): boolean {
    return this.#committed.length > 0 || this.#queue.some((item) => item instanceof Int16Array);
  }

  add({ pcm, rateHz }: AudioPacket, at: Samples): void {
    this.#playUntil(at);
    if (this.#resampler?.rateHz !== rateHz) this.#endResampling();
    if (rateHz !== RATE_HZ) this.#resampler ??= { rateHz, stream: new Resampler(rateHz, RATE_HZ) };
    // Copied, because a sender may reuse its buffer.
    this.#enqueue(this.#resampler ? this.#resampler.stream.push(pcm) : pcm.slice());
  }

  mark(id: number): void {
    this.#endResampling();
    this.#queue.push({ mark: id });
  }

  control(action: 'clear' | 'pause' | 'resume', at: Samples): void {
    this.#playUntil(at);
    if (action !== 'resume' && !this.#paused) this.#commitBuffer();
    this.#paused = action === 'pause';
    if (action !== 'clear') return;
    for (const item of this.#queue) if (!(item instanceof Int16Array)) this.#reached.push(item.mark);
    this.#queue = [];
    this.#resampler = undefined;
  }

  /** The next 20 ms, or nothing if there was nothing to play, and the marks that were reached. */
  nextFrame(): { frame: Int16Array | undefined; marks: readonly number[] } {
    this.#playUntil(this.#frameStart + FRAME_SAMPLES);
    const played = { frame: this.#frame, marks: this.#reached };
    this.#frame = undefined;
    this.#reached = [];
    this.#frameStart += FRAME_SAMPLES;
    this.#filled = 0;
    return played;
  }

  #enqueue(pcm: Int16Array): void {
    if (pcm.length > 0) this.#queue.push(pcm);
  }

  #endResampling(): void {
    if (this.#resampler) this.#enqueue(this.#resampler.stream.flush());
    this.#resampler = undefined;
  }

  #commitBuffer(): void {
    let room = this.#buffer - this.#committed.reduce((sum, pcm) => sum + pcm.length, 0);
    while (room > 0) {
      const pcm = this.#take(this.#queue, room);
      if (!pcm) return;
      this.#committed.push(pcm);
      room -= pcm.length;
    }
  }

  #playUntil(at: Samples): void {
    const until = Math.min(at - this.#frameStart, FRAME_SAMPLES);
    while (this.#filled < until) {
      const room = until - this.#filled;
      const pcm =
        this.#take(this.#committed, room) ?? (this.#paused ? undefined : this.#take(this.#queue, room));
      if (pcm) (this.#frame ??= new Int16Array(FRAME_SAMPLES)).set(pcm, this.#filled);
      this.#filled += pcm?.length ?? room;
    }
    if (!this.#paused) this.#passMarks(this.#queue);
  }

  #take(queue: Queued[], most: Samples): Int16Array | undefined {
    this.#passMarks(queue);
    const head = queue[0] as Int16Array | undefined;
    if (!head || head.length <= most) return queue.shift() as Int16Array | undefined;
    queue[0] = head.subarray(most);
    return head.subarray(0, most);
  }

  #passMarks(queue: Queued[]): void {
    for (let head = queue[0]; head && !(head instanceof Int16Array); head = queue[0]) {
      this.#reached.push(head.mark);
      queue.shift();
    }
  }
}
