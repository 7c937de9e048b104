import type { Clock } from '../../clock/clock.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import type { AudioPacket } from '../../contracts/line.ts';
import { FRAME_SAMPLES, RATE_HZ } from '../../pcm/frames.ts';
import { Resampler } from '../../pcm/resample.ts';
import { Alarm } from '../../clock/alarm.ts';

/** Frames that stop between sounds are a mute. Frames that stop inside one are more likely to be late. */
const MUTE_AFTER = fromMs(500);
const MUTE_INSIDE_SOUND_AFTER = fromMs(2000);
const JITTER_ALLOWANCE = fromMs(40);
const SILENT_FRAME = new Int16Array(FRAME_SAMPLES);

interface InboundListener {
  /** At most one frame of 16 kHz audio. */
  audio(pcm: Int16Array): void;
  isInsideSound(): boolean;
}

/** The caller's audio as one unbroken 16 kHz stream: frames that never come count as silence. */
export class Inbound {
  readonly #clock: Clock;
  readonly #listener: InboundListener;
  readonly #watchdog: Alarm;
  #source: { rateHz: number; resampler: Resampler } | undefined;
  #position: Samples = 0;
  /** The time of the call at which the stream reached `#position`. */
  #positionAt: Samples = 0;
  #packetLength: Samples = FRAME_SAMPLES;
  #muted = false;

  constructor(clock: Clock, listener: InboundListener) {
    this.#clock = clock;
    this.#listener = listener;
    this.#watchdog = new Alarm(clock, () => this.#checkForMute());
  }

  /** Frames are overdue, and may yet come in a burst. */
  get stalled(): boolean {
    return this.#source !== undefined && this.#gap > this.#packetLength + JITTER_ALLOWANCE;
  }

  /** The time of the call for a place in the stream. */
  timeOf(position: Samples): Samples {
    return this.#positionAt - (this.#position - position);
  }

  push({ pcm, rateHz }: AudioPacket): void {
    if (!this.#source || this.#muted) this.#watchdog.set(this.#clock.now() + MUTE_AFTER);
    if (this.#source?.rateHz !== rateHz) this.#source = { rateHz, resampler: new Resampler(rateHz, RATE_HZ) };
    const audio = this.#source.resampler.push(pcm);
    this.#muted = false;
    this.#packetLength = audio.length;
    this.#positionAt = this.#clock.now() - audio.length;
    if (audio.length === FRAME_SAMPLES) return this.#deliver(audio);
    for (let at = 0; at < audio.length; at += FRAME_SAMPLES)
      this.#deliver(audio.subarray(at, at + FRAME_SAMPLES));
  }

  close(): void {
    this.#watchdog.set(undefined);
  }

  get #gap(): Samples {
    return this.#clock.now() - this.#positionAt;
  }

  #deliver(pcm: Int16Array): void {
    this.#position += pcm.length;
    this.#positionAt += pcm.length;
    this.#listener.audio(pcm);
  }

  #checkForMute(): void {
    if (!this.#muted) {
      const late = this.#gap >= MUTE_AFTER && this.#listener.isInsideSound();
      const wait = Math.max(late ? MUTE_INSIDE_SOUND_AFTER : MUTE_AFTER, 2 * this.#packetLength);
      if (this.#gap < wait) return this.#watchdog.set(this.#positionAt + wait);
      this.#muted = true;
    }
    while (this.#gap >= FRAME_SAMPLES) this.#deliver(SILENT_FRAME);
    this.#watchdog.set(this.#positionAt + FRAME_SAMPLES);
  }
}
