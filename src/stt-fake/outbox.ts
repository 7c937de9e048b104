import type { Cancel, Clock } from '../clock/clock.ts';
import type { Samples } from '../clock/samples.ts';

/** Does things in the order they were added, none before its time. One that is late holds up the rest. */
export class Outbox {
  readonly #clock: Clock;
  readonly #onEmpty: () => void;
  #items: { readonly due: Samples; readonly run: () => void }[] = [];
  #cancel: Cancel | undefined;

  constructor(clock: Clock, onEmpty: () => void) {
    this.#clock = clock;
    this.#onEmpty = onEmpty;
  }

  get empty(): boolean {
    return this.#items.length === 0;
  }

  /** `run` is always called from a timer, never from inside `add`. */
  add(due: Samples, run: () => void): void {
    this.#items.push({ due, run });
    this.#arm();
  }

  clear(): void {
    this.#items = [];
    this.#cancel?.();
    this.#cancel = undefined;
  }

  #arm(): void {
    const next = this.#items[0];
    if (!next || this.#cancel) return;
    this.#cancel = this.#clock.at(next.due, () => {
      this.#cancel = undefined;
      this.#items.shift();
      this.#arm();
      next.run();
      if (this.empty) this.#onEmpty();
    });
  }
}
