import { splitWords, wordKey } from '../../text/words.ts';
import type { Span } from '../../trace/notes.ts';
import type { Transcript } from './recognition.ts';

interface Piece extends Span {
  readonly words: readonly string[];
}

/**
 * The words of the turn so far. Repeats are told by where they lie in the audio, not by their text alone,
 * so a final that comes twice counts once and a caller who says "yes" twice is heard twice.
 */
export class TurnText {
  readonly #taken: Piece[] = [];
  #finals: Piece[] = [];
  #interim: Piece | undefined;
  /** The latest final, with whatever it repeated. */
  #lastFinal: Piece | undefined;

  get wordCount(): number {
    return countWords(this.#finals) + (this.#interim?.words.length ?? 0);
  }

  get hasFinal(): boolean {
    return this.#finals.length > 0;
  }

  get hasInterim(): boolean {
    return this.#interim !== undefined;
  }

  /** Returns whether it brought any words. */
  add(transcript: Transcript): boolean {
    const { kind, end } = transcript;
    const words = splitWords(transcript.text);
    if (words.length === 0) return kind === 'final' && this.settleForInterim();
    const start = kind === 'final' ? this.#startOf(words, transcript) : transcript.start;
    const covers = (piece: Span) => start <= middle(piece) && middle(piece) <= end;
    const latest = this.#finals.at(-1) ?? this.#taken.at(-1);
    if (latest && end <= latest.end && [...this.#taken, ...this.#finals].some(covers)) return false;
    // The words of an earlier stretch whose final never came.
    if (this.#interim && this.#interim.end <= start && this.#interim.start < start) this.settleForInterim();

    const kept = kind === 'final' ? this.#taken : [...this.#taken, ...this.#finals];
    const repeated = kept.filter(covers);
    const piece = { start: repeated.at(-1)?.end ?? start, end, words: words.slice(countWords(repeated)) };
    if (piece.words.length === 0) return false;
    if (kind === 'final') this.#finals = [...this.#finals.filter((final) => !covers(final)), piece];
    if (kind === 'final') this.#lastFinal = { start, end, words };
    this.#interim = kind === 'final' ? undefined : piece;
    return true;
  }

  /** Takes the interim for a final. Returns whether there was one. */
  settleForInterim(): boolean {
    if (!this.#interim) return false;
    this.#finals.push(this.#interim);
    this.#interim = undefined;
    return true;
  }

  /** The finals, which then belong to the past. */
  take(): string[] {
    const finals = this.#finals.splice(0);
    this.#taken.push(...finals);
    return finals.flatMap((piece) => piece.words);
  }

  /** A cumulative final may give the place of its new words only. Its interim shows how many those are. */
  #startOf(words: readonly string[], { start }: Span): number {
    const last = this.#lastFinal;
    if (!last || !this.#interim || words.length < last.words.length + this.#interim.words.length)
      return start;
    return last.words.every((word, i) => wordKey(word) === wordKey(words[i]!)) ? last.start : start;
  }
}

function middle({ start, end }: Span): number {
  return (start + end) / 2;
}

function countWords(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.words.length, 0);
}
