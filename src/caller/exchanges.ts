import type { Samples } from '../clock/samples.ts';
import type { Recorder } from '../trace/recorder.ts';
import type { Awareness } from './awareness.ts';

/** A line of the caller's, and what came of it. */
export interface Exchange {
  /** Empty for the start of the call, whose reply is the greeting. */
  readonly said: string;
  /** What the agent's STT made of it, as far as that shows. No model is told. */
  readonly transcript: string;
  /** What the caller's ear heard before the next line. */
  readonly reply: string;
}

/** The call so far, as the caller went through it. */
export class Exchanges {
  readonly #agent: Awareness;
  readonly #over: Exchange[] = [];
  #open = { said: '', since: 0 as Samples, finals: [] as string[], commits: [] as string[] };

  /** `textOf` gives the words or keys of a line, by its number. */
  constructor(trace: Recorder, agent: Awareness, textOf: (turn: number) => string) {
    this.#agent = agent;
    trace.onEntry((entry) => {
      if (entry.kind === 'note' && entry.note.note === 'line' && textOf(entry.note.turn) !== '') {
        this.#over.push(this.last);
        this.#open = { said: textOf(entry.note.turn), since: entry.at, finals: [], commits: [] };
      } else if (entry.kind === 'event') {
        const { event } = entry;
        if (event.event === 'turn_committed') this.#open.commits.push(event.transcript);
        if (event.event === 'transcript_final' && event.role === 'user')
          this.#open.finals.push(event.transcript);
      }
    });
  }

  get last(): Exchange {
    const { said, since, finals, commits } = this.#open;
    const transcript = (commits.length > 0 ? commits : finals).join(' ');
    return { said, transcript, reply: this.#agent.replySince(since).text };
  }

  get all(): Exchange[] {
    return [...this.#over, this.last];
  }
}
