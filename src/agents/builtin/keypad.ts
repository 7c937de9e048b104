import { fromMs } from '../../clock/samples.ts';
import type { Call } from '../../contracts/agent.ts';
import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import { Alarm } from '../../clock/alarm.ts';
import { keyIn } from './key-tones.ts';

/** An entry ends this long after its last key. */
const ENTRY_TIMEOUT = fromMs(1000);
/** A vowel can look like a key for a moment. Q.24 has receivers accept 40 ms. */
const LEAST_TONE = fromMs(40);

/** Gathers key presses into one entry. They may come as events, as tones, or as both. */
export class Keypad {
  readonly #call: Call;
  readonly #entered: (digits: string) => void;
  readonly #timeout: Alarm;
  readonly #window = new Int16Array(FRAME_SAMPLES);
  #events = '';
  #tones = '';
  #tone: { key: string; length: number } | undefined;

  constructor(call: Call, entered: (digits: string) => void) {
    this.#call = call;
    this.#entered = entered;
    this.#timeout = new Alarm(call.clock, () => this.finish());
  }

  pressed(digit: string): void {
    this.#call.emit({ event: 'dtmf_received', digit });
    this.#events += digit;
    this.#wait();
  }

  /** Takes at most a frame, and says whether it is a key's tone. */
  isTone(pcm: Int16Array): boolean {
    this.#window.copyWithin(0, pcm.length).set(pcm, FRAME_SAMPLES - pcm.length);
    const key = keyIn(this.#window);
    if (key === undefined) {
      this.#tone = undefined;
      return false;
    }
    const before = this.#tone?.key === key ? this.#tone.length : 0;
    this.#tone = { key, length: before + pcm.length };
    if (this.#tone.length < LEAST_TONE) return true;
    if (before < LEAST_TONE) this.#tones += key;
    this.#wait();
    return true;
  }

  /** Tones count only where no event came, so that no key counts twice. */
  finish(): void {
    const digits = this.#events || this.#tones;
    if (!this.#events) for (const digit of digits) this.#call.emit({ event: 'dtmf_received', digit });
    this.#events = this.#tones = '';
    this.#timeout.set(undefined);
    if (digits) this.#entered(digits);
  }

  #wait(): void {
    this.#timeout.set(this.#call.clock.now() + ENTRY_TIMEOUT);
  }
}
