import type { HostedCall, Running } from '../../contracts/agent.ts';
import type { ToolCall, ToolOutcome } from '../../contracts/parts.ts';
import { splitWords, wordKey } from '../../text/words.ts';
import type { AgentEvent, Evidence, SessionEvent } from '../../trace/events.ts';
import { failureIn } from '../../transports/tool-values.ts';
import type { StandInUsage } from './stand-in-usage.ts';

function isCallersWords(event: AgentEvent | SessionEvent): boolean {
  return event.event.startsWith('transcript_') && 'role' in event && event.role === 'user';
}

/** The agent's wire and the stand-ins each see a part of what it does. This writes each thing to the trace once. */
export class EventDeduper {
  wire: Pick<Running, 'observes'> | undefined;
  /** Until then, a user message is the agent's prompt to itself, such as one that asks for a greeting. */
  callerHasBegun = false;
  /** Whether the caller has typed or pressed keys, which reach the LLM in the agent's own wording. */
  callerHasTyped = false;
  readonly #call: HostedCall;
  readonly #usage: StandInUsage;
  /** The calls that the stand-in LLM asked for, by id. */
  readonly #tools = new Map<string, { name: string; started: boolean; outcome?: ToolOutcome }>();
  readonly #completed = new Set<string>();
  readonly #transcripts = new Set<string>();

  constructor(call: HostedCall, usage: StandInUsage) {
    this.#call = call;
    this.#usage = usage;
    call.trace.onEntry((entry) => {
      const isWord = entry.kind === 'event' && isCallersWords(entry.event);
      if (isWord && 'transcript' in entry.event) this.#transcripts.add(entry.event.transcript);
      const isLine = entry.kind === 'note' && entry.note.note === 'line';
      if (isWord || (isLine && call.plan.stt.kind === 'kept')) this.callerHasBegun = true;
    });
  }

  get observes(): Evidence[] {
    const { stt, llm } = this.#call.plan;
    const seen = [...(this.wire?.observes ?? [])];
    if (stt.kind !== 'kept') seen.push('transcripts');
    return llm.kind === 'kept' ? seen : [...seen, 'commits', 'tools'];
  }

  /** An agent may add to what it heard, or tidy it, but a turn keeps most of some transcript's words. */
  mayBeCallers(text: string): boolean {
    if (this.callerHasTyped || this.#call.plan.stt.kind === 'kept') return true;
    const words = splitWords(text).map(wordKey);
    return [...this.#transcripts].some((transcript) => {
      const heard = splitWords(transcript).map(wordKey);
      const kept = heard.filter((word) => words.includes(word)).length;
      // A word or two, such as "I", are in many a prompt.
      return 2 * kept > heard.length && (kept > 2 || 2 * kept >= words.length);
    });
  }

  wireShows(evidence: Evidence): boolean {
    return this.wire?.observes.includes(evidence) ?? false;
  }

  fromWire(event: AgentEvent): void {
    if (isCallersWords(event) && this.#call.plan.stt.kind !== 'kept') return this.#usage.require('stt');
    if (event.event === 'turn_committed' && !this.callerHasBegun) return;
    if (event.event === 'tool_execution_started') this.#completed.delete(event.call_id);
    if (event.event === 'tool_execution_completed' && this.#completed.has(event.call_id))
      return this.#emit(event);
    if (event.event === 'tool_execution_started' && this.#tools.has(event.call_id))
      return this.#start(event.call_id, event);
    if (event.event === 'tool_execution_completed') {
      const { call_id: id, result, error } = event;
      if (this.#tools.has(id)) return this.toolAnswered(id, error === undefined ? { result } : { error });
      // A wire may tell that a tool has ended without ever naming it.
      if (event.name === '') return;
    }
    this.#emit(event);
  }

  /** The stand-in LLM was handed a new turn. */
  turnReachedLlm(transcript: string): void {
    if (!this.wireShows('commits'))
      this.#call.emit({ event: 'turn_committed', transcript, reason: 'unknown' });
  }

  /** Where the wire shows tools it has the last word, since an agent may ask early and throw the answer away. */
  toolAskedFor(id: string, call: ToolCall): void {
    this.#tools.set(id, { name: call.name, started: false });
    if (!this.wireShows('tools')) this.#start(id, call);
  }

  toolAnswered(id: string, outcome: ToolOutcome): void {
    const tool = this.#tools.get(id);
    if (!tool?.started || tool.outcome) return;
    tool.outcome = outcome;
    this.#emit({ event: 'tool_execution_completed', call_id: id, name: tool.name, ...outcome });
  }

  outcomeOf(id: string): ToolOutcome | undefined {
    return this.#tools.get(id)?.outcome;
  }

  /** No wire says how a tool failed, but the frameworks' words for it are fixed. */
  #emit(event: AgentEvent): void {
    if (event.event !== 'tool_execution_completed') return this.#call.emit(event);
    const { result, error = result, ...named } = event;
    const failure = event.failure ?? failureIn(error);
    const { call_id: id } = event;
    if (!this.#completed.has(id))
      this.#call.emit(failure ? { ...named, error: String(error), failure } : event);
    else if (failure) this.#call.trace.note({ note: 'tool_failed', id, failure });
    this.#completed.add(id);
  }

  #start(id: string, { name, arguments: args }: ToolCall): void {
    const tool = this.#tools.get(id)!;
    if (tool.started) return;
    tool.started = true;
    this.#call.emit({ event: 'tool_execution_started', call_id: id, name, arguments: args });
  }
}
