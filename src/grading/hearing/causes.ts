import type { EditResult } from '../../artifact/turn.ts';
import { fromMs } from '../../clock/samples.ts';
import { plural } from '../../text/amounts.ts';
import type { Span, WordRange } from '../../trace/notes.ts';
import { covered, length } from '../spans.ts';
import { groupBy, type PlayedTurn, type LineFault, type Timeline } from '../timeline.ts';
import { ms } from '../wording.ts';
import type { Commit, Final } from './commits.ts';

/** Why a word was not heard as it was sent. A null cause is a fault that has no name. */
export interface Blame {
  readonly cause: EditResult['cause'];
  readonly detail?: string;
}

/** The causes that a scenario asks for, which the default `heard` check forgives. */
export function askedFor(cause: EditResult['cause']): boolean {
  return cause === 'scripted' || cause === 'noise' || cause === 'loss';
}

/** Where several causes overlap, the one that leaves the least of a word comes first. */
const FAULTS: readonly LineFault[] = ['rate', 'clipped', 'loss', 'noise'];
/** A fault that touches less of a word than this gives way to one that covers more. */
const TELLING_SHARE = 0.25;
/** The recogniser's faults after which no final holds the words. */
const LOSES_WORDS = /missing|empty|disconnect/;
/** The default of both LiveKit SDKs' `aec_warmup_duration`. */
const ECHO_WARM_UP = fromMs(3000);

function holds(ranges: readonly WordRange[], turn: number, word: number): boolean {
  return ranges.some((range) => range.turn === turn && range.from <= word && word < range.to);
}

/** Follows each word from the caller's mouth to a commit, and says where it went astray. */
export class WordFates {
  /** Whether the recogniser is ours, which says what became of each word. */
  readonly followsWords: boolean;
  readonly #timeline: Timeline;
  readonly #judged;
  readonly #misheard;
  readonly #faults;
  readonly #finals;
  readonly #committedIn = new Map<Final, Commit>();

  constructor(timeline: Timeline, finals: readonly Final[], commits: readonly Commit[]) {
    this.#timeline = timeline;
    this.followsWords = timeline.parts.stt === 'simulated' && timeline.notes('audio_taken').length > 0;
    // With two streams, a word counts as heard if either heard it.
    const judged = timeline.notes('word_judged').toSorted((a, b) => Number(a.heard) - Number(b.heard));
    this.#judged = new Map(judged.map((note) => [`${note.turn} ${note.word}`, note]));
    this.#misheard = groupBy(timeline.notes('misheard'), (note) => note.turn);
    this.#faults = groupBy(timeline.notes('recogniser_fault'), (note) => note.turn);
    const pairs = finals.flatMap((final) => final.holds.map(({ turn }) => ({ turn, final })));
    this.#finals = groupBy(pairs, (pair) => pair.turn);
    for (const commit of commits) for (const final of commit.finals) this.#committedIn.set(final, commit);
  }

  /** The finals that stand for any of the line's words. */
  finalsOf(line: PlayedTurn): Final[] {
    return [...new Set((this.#finals.get(line.number) ?? []).map((pair) => pair.final))];
  }

  misheard(line: PlayedTurn): readonly (WordRange & { text: string })[] {
    return this.#misheard.get(line.number) ?? [];
  }

  faults(line: PlayedTurn): string[] {
    return (this.#faults.get(line.number) ?? []).map((note) => note.fault);
  }

  /** Words for it, if the line came over the agent's speech and was too short to count. */
  underMinWords(line: PlayedTurn): string | undefined {
    const least = this.#timeline.setting('minWords') ?? 0;
    // Frameworks count words at spaces, so a line of Japanese is one.
    const texts = this.finalsOf(line).map(({ text }) => text);
    const count = texts.join(' ').split(/\s+/).filter(Boolean).length;
    if (count === 0 || count >= least || covered(this.#timeline.audible, line) === 0) return undefined;
    return `${plural(count, 'word')} over the agent's speech, under min_words (${least})`;
  }

  /** Undefined when the word reached one of `commits` as it was sent. */
  blame(line: PlayedTurn, word: number, commits: readonly Commit[]): Blame | undefined {
    const finals = this.finalsOf(line).filter((final) => holds(final.holds, line.number, word));
    const judged = this.#judged.get(`${line.number} ${word}`);

    if (judged ? !judged.heard : this.followsWords && finals.length === 0)
      return this.#unheard(line, word, judged);
    const scripted = holds(this.misheard(line), line.number, word);
    const delivered = finals.some((final) => commits.includes(this.#committedIn.get(final)!));
    if (scripted && (delivered || finals.length === 0)) return { cause: 'scripted' };
    if (delivered) return undefined;
    if (finals.length > 0) return this.#uncommitted(line, finals[0]!, commits);
    if (!this.followsWords) {
      const span = line.words[word] ?? line;
      const neverSent = covered(this.#timeline.faults('inbound', 'clipped'), span) >= length(span);
      return neverSent ? { cause: 'clipped' } : undefined;
    }
    const hungUp = this.#timeline.lines.find(({ number }) => number === line.number + 1)?.script.hangup;
    const detail = `no final came before the stream closed${hungUp ? ' at the hang-up' : ''}`;
    return this.#scriptedLoss(line) ?? { cause: 'late', detail };
  }

  /** The earlier line at which the recogniser disconnected, if it has judged no word since. */
  #deadSince(line: PlayedTurn): number | undefined {
    const died = this.#timeline
      .notes('recogniser_fault')
      .findLast(({ turn, fault }) => fault === 'disconnect' && turn < line.number)?.turn;
    const judged = this.#timeline.notes('word_judged');
    return died === undefined || judged.some(({ turn }) => turn >= died) ? undefined : died;
  }

  /** Why a commit for these lines has a word that no final held, if the scenario left the agent only interims. */
  blameInterim(lines: readonly PlayedTurn[], op: EditResult['op']): Blame | undefined {
    const guessed = lines.some((line) => this.faults(line).some((name) => name.includes('revised')));
    if (guessed && op === 'replace')
      return { cause: 'scripted', detail: 'the agent took an interim that was still a guess' };
    const earlier = this.#timeline.lines.findLast(
      (line) => line.number < lines[0]!.number && this.#scriptedLoss(line),
    );
    return earlier && { cause: 'late', detail: `carried over from the interims of turn ${earlier.number}` };
  }

  #scriptedLoss(line: PlayedTurn): Blame | undefined {
    const fault = this.faults(line).find((name) => LOSES_WORDS.test(name));
    return fault === undefined
      ? undefined
      : { cause: 'scripted', detail: `the recogniser's fault: ${fault}` };
  }

  #unheard(line: PlayedTurn, word: number, judged: { silent: boolean } | undefined): Blame {
    const span = line.words[word] ?? line;
    const share = (cause: LineFault) => covered(this.#timeline.faults('inbound', cause), span) / length(span);
    const overlapping = FAULTS.filter((cause) => share(cause) > 0);
    const fault =
      overlapping.find((cause) => judged?.silent || share(cause) >= TELLING_SHARE) ?? overlapping[0];
    // Noise garbles a word but does not remove it: a silent word on a noisy line was clipped.
    if (fault && !(fault === 'noise' && judged?.silent)) return { cause: fault };
    const scripted = this.#scriptedLoss(line);
    if (scripted) return scripted;
    const died = judged ? undefined : this.#deadSince(line);
    if (died !== undefined)
      return { cause: 'clipped', detail: `no stream was opened after the disconnect in turn ${died}` };
    if (!judged || judged.silent)
      return { cause: 'clipped', detail: `the audio never reached the recogniser${this.#warmUpHint(span)}` };
    const besideSilence = [word - 1, word + 1].some((next) => {
      const note = this.#judged.get(`${line.number} ${next}`);
      return !note || (note.silent && !note.heard);
    });
    return besideSilence
      ? { cause: 'clipped', detail: 'only part of the audio reached the recogniser' }
      : { cause: null, detail: 'the audio was garbled between the line and the recogniser' };
  }

  #warmUpHint({ start, end }: Span): string {
    const first = this.#timeline.audible[0];
    const isEarly = first && end > first.start && start < first.start + ECHO_WARM_UP;
    return isEarly ? ", as when LiveKit ignores the caller for the first 3 s of the agent's speech" : '';
  }

  #uncommitted(line: PlayedTurn, final: Final, commits: readonly Commit[]): Blame {
    const before = commits.findLast((commit) => commit.index < final.index);
    const elsewhere = this.#committedIn.get(final);
    const tooFew = elsewhere ? undefined : this.underMinWords(line);
    if (tooFew) return { cause: 'dropped', detail: tooFew };
    if (before && before.at < line.end) {
      return { cause: 'split', detail: 'the turn was committed before the caller had finished' };
    }
    if (before)
      return { cause: 'late', detail: `the final came ${ms(final.at - before.at)} after the commit` };
    if (elsewhere) return { cause: 'late', detail: `carried over into turn ${elsewhere.turn}` };
    if (final.at >= this.#timeline.end) {
      return {
        cause: 'late',
        detail: `the final came ${ms(final.at - this.#timeline.end)} after the hang-up`,
      };
    }
    return { cause: 'dropped', detail: 'the recogniser delivered it, but the agent never committed it' };
  }
}
