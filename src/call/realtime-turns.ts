import type { Clock } from '../clock/clock.ts';
import { configError } from '../errors/errors.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import type { AgentEvent } from '../trace/events.ts';
import type { Note } from '../trace/notes.ts';
import type { Recorder } from '../trace/recorder.ts';

/** The simulated realtime model writes the caller's turns to the trace itself, as it understood them. */
export class RealtimeTurns {
  readonly #clock: Clock;
  readonly #fail: (error: unknown) => void;
  readonly #planned = new Map<number, Turn>();
  #sessions = 0;
  #hasListened = false;
  #isLineTyped = false;

  constructor(clock: Clock, trace: Recorder, fail: (error: unknown) => void) {
    this.#clock = clock;
    this.#fail = fail;
    trace.onEntry((entry) => entry.kind === 'note' && this.#take(entry.note));
  }

  /** What the agent says of those turns is only the transcript that it was sent. */
  isRepeatedBy(event: AgentEvent): boolean {
    const isOfTurn = event.event === 'turn_committed' || ('role' in event && event.role === 'user');
    if (!isOfTurn || this.#sessions === 0) return false;
    // The model never hears a typed turn.
    const isTyped = this.#isLineTyped && event.event === 'turn_committed';
    if (isTyped) this.#isLineTyped = false;
    return !isTyped;
  }

  #take(note: Note): void {
    if (note.note === 'line_planned') this.#planned.set(note.turn, note.script);
    if (note.note === 'realtime_listening') {
      this.#sessions += note.isListening ? 1 : -1;
      this.#hasListened = true;
    }
    if (note.note !== 'line') return;
    const line = this.#planned.get(note.turn);
    this.#isLineTyped = line?.say !== undefined && note.words.length === 0;
    if (line?.transcript === undefined) return;
    const refusal = `turns.${note.turn - 1}.transcript cannot apply to this agent: no simulated realtime model hears it, so it understands what its STT writes. Use mishear.`;
    this.#clock.at(note.end, () => this.#hasListened || this.#fail(configError(refusal)));
  }
}
