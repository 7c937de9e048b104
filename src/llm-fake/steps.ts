import type { Recorder } from '../trace/recorder.ts';
import { isSlip, plainName } from './names.ts';

/** Which agent, task or Flows node has the call. */
export class Steps {
  readonly #trace: Recorder;
  #current: string | undefined;

  constructor(trace: Recorder) {
    this.#trace = trace;
    const take = (entry: Recorder['entries'][number]) => {
      if (entry.kind === 'note' && entry.note.note === 'step') this.#current = entry.note.name;
      if (entry.kind === 'event' && entry.event.event === 'agent_handoff')
        this.#current = entry.event.to_agent;
    };
    trace.entries.forEach(take);
    trace.onEntry(take);
  }

  isIn(steps: readonly string[] | undefined): boolean {
    if (!steps) return true;
    const current = this.#current;
    if (current !== undefined) {
      if (steps.some((step) => plainName(step) === plainName(current))) return true;
      const slip = steps.find((step) => isSlip(step, current));
      if (slip)
        this.#trace.note({ note: 'warning', text: `a rule has in: ${slip}. Did you mean ${current}?` });
      return false;
    }
    const text = 'the agent did not say which step it was in, so a rule was chosen without its in: key';
    this.#trace.note({ note: 'warning', text });
    return true;
  }
}
