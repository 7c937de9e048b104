import { fromMs, type Samples } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import { configError } from '../../errors/errors.ts';
import type { Part } from '../../scenario/parts.ts';
import type { VendorCall } from '../../trace/events.ts';
import type { Entry } from '../../trace/recorder.ts';
import { VENDORS } from '../../vendors/table.ts';

/** How long after its cue an agent may take to call. */
const GRACE = fromMs(3000);
/** Where commits cannot be seen, the longest that a turn may stay open: Pipecat's backstop. */
const LONGEST_TURN_WAIT = fromMs(5000);

const PART_NAMES: Record<Part, string> = { stt: 'recogniser', llm: 'LLM', tts: 'voice' };

/** Traces what the agent asks of the stand-ins, and fails the call when one is overdue and was never called. */
export class StandInUsage {
  readonly #call: HostedCall;
  readonly #missing: Set<Part>;
  readonly #lastRequest = new Map<Part, string>();
  /** When each part must have been called by, from the latest cue for it. */
  readonly #due = new Map<Part, Samples>();
  #lineEnd: Samples = 0;
  #agentHasReplied = false;
  #isClosed = false;

  constructor(call: HostedCall, parts: readonly Part[]) {
    this.#call = call;
    this.#missing = new Set(parts);
    call.trace.onEntry((entry) => this.#missing.size > 0 && this.#onEntry(entry));
  }

  isMissing(part: Part): boolean {
    return this.#missing.has(part);
  }

  /** A request that repeats the last one's options is not written again. */
  note(called: VendorCall): void {
    this.#missing.delete(called.part);
    const json = JSON.stringify(called);
    if (this.#lastRequest.get(called.part) !== json)
      this.#call.trace.emit({ event: 'vendor_called', ...called });
    this.#lastRequest.set(called.part, json);
  }

  require(part: Part): void {
    if (!this.#missing.has(part) || this.#isClosed) return;
    const name = PART_NAMES[part];
    const plugins = VENDORS.flatMap((vendor) => vendor.plugins[part] ?? []).join(' or ');
    const { transport, scenario } = this.#call;
    const redirect = scenario.agent.command
      ? "Check that it runs in Node or Python, and uses the vendor's usual address"
      : 'Check that it was started with the variables that audiosim serve prints';
    this.#call.fail(
      configError(
        `the agent never called the stand-in ${name}, which this scenario relies on.\n` +
          `To let it keep its own, add to the scenario: transports: { ${transport}: { ${part}: own } }\n` +
          `To use the stand-in, the agent's ${name} must be ${plugins}. ${redirect}`,
      ),
    );
  }

  /** At the hang-up. An agent that has answered by now did so with something else. */
  close(): void {
    if (this.#agentHasReplied) for (const part of this.#due.keys()) this.require(part);
    this.#isClosed = true;
  }

  #onEntry(entry: Entry): void {
    const { at } = entry;
    if (entry.kind === 'note') {
      const { note } = entry;
      // A realtime model hears and speaks for itself.
      if (note.note === 'realtime_opened') this.#missing.delete('stt');
      if (note.note === 'speech_requested') this.#missing.delete('tts');
      if (note.note === 'line' && note.words.length > 0) {
        this.#lineEnd = note.end;
        if (!this.#due.has('stt')) this.#expect('stt', note.end);
      } else if (note.note === 'playout_started' && this.#due.has('llm') && at > this.#lineEnd) {
        this.#agentHasReplied = true;
        this.#expect('tts', at);
      }
    } else if (entry.kind === 'event') {
      const { event } = entry;
      if (event.event === 'turn_committed') this.#expect('llm', at);
      else if (event.event === 'transcript_final' && event.role === 'user' && event.transcript)
        this.#expect('llm', at + LONGEST_TURN_WAIT);
      // An agent may ask its LLM before the turn has ended, and speak only afterwards.
      else if (event.event === 'llm_text') this.#expect('tts', at + GRACE);
    }
  }

  #expect(part: Part, cue: Samples): void {
    const { clock } = this.#call;
    const due = cue + GRACE;
    this.#due.set(part, due);
    clock.at(due, () => {
      if (this.#due.get(part) !== due) return;
      // The caller has spoken again, and the agent may be waiting for the end of that.
      if (part !== 'stt' && this.#lineEnd > cue) this.#expect(part, this.#lineEnd + LONGEST_TURN_WAIT);
      else this.require(part);
    });
  }
}
