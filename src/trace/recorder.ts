import type { Clock } from '../clock/clock.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import type {
  AgentEvent,
  AgentState,
  EndedBy,
  SessionEvent,
  SideRequestEvent,
  VendorEvent,
} from './events.ts';
import { type AudioFrames, type Direction, type Frame, frameFor } from './frames.ts';
import type { Note } from './notes.ts';

/** One thing that happened. Entries are kept in the order they came, and `at` never falls. */
export type Entry = { readonly at: Samples } & (
  | { readonly kind: 'event'; readonly event: SessionEvent }
  | { readonly kind: 'frame'; readonly frame: Frame }
  | { readonly kind: 'note'; readonly note: Note }
);

/** The one trace that every part writes to. Nothing is recorded after `close`. */
export class Recorder {
  readonly #entries: Entry[] = [];
  readonly #clock: Pick<Clock, 'now'>;
  readonly #listeners: ((entry: Entry) => void)[] = [];
  #audioRuns: Partial<Record<Direction, { frames: AudioFrames; nextAt: Samples }>> = {};
  #agentState: AgentState = 'initializing';
  #closed = false;

  constructor(clock: Pick<Clock, 'now'>) {
    this.#clock = clock;
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  onEntry(listener: (entry: Entry) => void): void {
    this.#listeners.push(listener);
  }

  emit(event: AgentEvent | VendorEvent | SideRequestEvent): void {
    // Interims come word by word, and hold only text.
    if (event.event === 'transcript_interim') return this.#record({ ...event });
    if (event.event !== 'agent_state_changed') return this.#record(asData(event));
    if (event.to_state === this.#agentState) return;
    const from = this.#agentState;
    this.#agentState = event.to_state;
    this.#record({ event: event.event, from_state: from, to_state: event.to_state });
  }

  note(note: Note): void {
    this.#add({ at: this.#clock.now(), kind: 'note', note });
  }

  frame(frame: Frame): void {
    this.#audioRuns = {};
    this.#add({ at: this.#clock.now(), kind: 'frame', frame });
  }

  /** Like frames that follow each other with nothing between become one entry. */
  audio(direction: Direction, sampleCount: number, rateHz: number): void {
    if (this.#closed) return;
    const at = this.#clock.now();
    const durationMs = (sampleCount * 1000) / rateHz;
    const duration = fromMs(durationMs);
    const run = this.#audioRuns[direction];
    const alike = run?.frames.duration_ms === durationMs && run.frames.sample_rate_hz === rateHz;
    if (alike && Math.abs(at - run.nextAt) < duration) {
      run.frames.count++;
      run.nextAt += duration;
      return;
    }
    const frames: AudioFrames = {
      frame_type: 'AudioRawFrame',
      direction,
      sample_rate_hz: rateHz,
      num_channels: 1,
      duration_ms: durationMs,
      count: 1,
    };
    this.#audioRuns[direction] = { frames, nextAt: at + duration };
    this.#add({ at, kind: 'frame', frame: frames });
  }

  close(endedBy: EndedBy): void {
    this.#record({ event: 'session_closed', ended_by: endedBy });
    this.#closed = true;
  }

  #record(event: SessionEvent): void {
    const frame = frameFor(event);
    if (frame) this.frame(frame);
    this.#add({ at: this.#clock.now(), kind: 'event', event });
  }

  #add(entry: Entry): void {
    if (this.#closed) return;
    this.#entries.push(entry);
    for (const listener of this.#listeners) listener(entry);
  }
}

/** A copy as JSON holds it, so that an agent changing its objects later cannot rewrite the past. */
export function asData<T>(value: T): T {
  const json = JSON.stringify(value, (_key, field: unknown) => {
    // JSON writes both as {}, which would pass for "nothing was booked".
    if (field instanceof Map) return Object.fromEntries(field) as unknown;
    if (field instanceof Set) return [...field];
    return typeof field === 'bigint' ? String(field) : field;
  });
  return (json === undefined ? null : JSON.parse(json)) as T;
}
