import type { Cancel, Clock } from './clock.ts';
import type { Samples } from './samples.ts';

/** One timer that can be moved. */
export class Alarm {
  readonly #clock: Clock;
  readonly #ring: () => void;
  #pending: { time: Samples; cancel: Cancel } | undefined;

  constructor(clock: Clock, ring: () => void) {
    this.#clock = clock;
    this.#ring = ring;
  }

  /** `undefined` turns it off. */
  set(time: Samples | undefined): void {
    if (time === this.#pending?.time) return;
    this.#pending?.cancel();
    this.#pending = undefined;
    if (time === undefined) return;
    const cancel = this.#clock.at(time, () => {
      this.#pending = undefined;
      this.#ring();
    });
    this.#pending = { time, cancel };
  }
}
