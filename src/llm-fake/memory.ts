import type { Captures } from './pattern.ts';
import type { Values } from './template.ts';

/** What the rules have captured so far in a call, and what its tools have returned. */
export class Memory {
  readonly #turns: { heard: string; captures: Captures }[] = [];
  readonly #results = new Map<string, unknown>();

  get values(): Values {
    const captures = this.#turns.flatMap((turn) => [...turn.captures]);
    return new Map<string, unknown>([['results', Object.fromEntries(this.#results)], ...captures]);
  }

  keepCaptures(heard: string, captures: Captures): void {
    this.#turns.push({ heard, captures });
  }

  keepResult(tool: string, result: unknown): void {
    this.#results.set(tool, result);
  }

  /** An agent may ask about the start of a turn, and throw the answer away when the caller goes on. */
  forgetIf(wasThrownAway: (heard: string) => boolean): void {
    while (this.#turns.length > 0 && wasThrownAway(this.#turns.at(-1)!.heard)) this.#turns.pop();
  }
}
