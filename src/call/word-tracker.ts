import type { Utterance } from '../contracts/speech.ts';
import { Listener, type WordVerdict } from '../listening/listener.ts';

const MAX_EXPECTED = 40;

/** Finds the words that our voice made for the agent in one stream of audio. */
export class WordTracker {
  readonly #listener = new Listener();
  readonly #expected = new Map<number, Utterance>();
  readonly #onWord: (word: WordVerdict, text: string) => void;
  #cleared: number[] = [];

  constructor(onWord: (word: WordVerdict, text: string) => void) {
    this.#onWord = onWord;
  }

  expect(speech: number, utterance: Utterance): void {
    this.#expected.set(speech, utterance);
    this.#listener.expect(speech, utterance);
    const [oldest] = this.#expected.keys();
    if (this.#expected.size > MAX_EXPECTED) this.#forget(oldest!);
  }

  /** The agent dropped its queue. What is still on the line is heard out first. */
  cleared(): void {
    this.#cleared = [...this.#expected.keys()];
  }

  push(frame: Int16Array, isQuiet: boolean): void {
    this.#take(this.#listener.push(frame));
    if (isQuiet && this.#cleared.length > 0)
      for (const speech of this.#cleared.splice(0)) this.#forget(speech);
  }

  close(): void {
    this.#take(this.#listener.flush());
    // What is left was cut short by the end of the call, or never came.
    for (const speech of this.#expected.keys())
      this.#take(this.#listener.forget(speech).filter(({ heard }) => !heard));
  }

  #forget(speech: number): void {
    if (!this.#expected.has(speech)) return;
    this.#take(this.#listener.forget(speech));
    this.#expected.delete(speech);
  }

  #take(verdicts: readonly WordVerdict[]): void {
    for (const verdict of verdicts) {
      const words = this.#expected.get(verdict.id)?.words;
      if (!words) continue;
      this.#onWord(verdict, words[verdict.index]!.text);
      if (verdict.heard && verdict.index === words.length - 1) this.#expected.delete(verdict.id);
    }
  }
}
