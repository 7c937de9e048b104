import type { CheckResult } from '../../src/artifact/turn.ts';
import { fromMs } from '../../src/clock/samples.ts';
import { type Grade, grade } from '../../src/grading/grade.ts';
import { planParts } from '../../src/scenario/parts.ts';
import { scenario } from '../../src/scenario/schema/scenario.ts';
import { sentText } from '../../src/scenario/speech.ts';
import type { AgentEvent, EndedBy, Evidence } from '../../src/trace/events.ts';
import type { Note } from '../../src/trace/notes.ts';
import { Recorder } from '../../src/trace/recorder.ts';

export const BOX_OFFICE = {
  llm: {
    rules: [
      {
        when: '{count:number} tickets',
        call: { name: 'reserve', args: { count: '{count}' } },
        say: 'I reserved {count} tickets.',
      },
      {
        when: 'hours',
        say: 'We are open from nine to five on weekdays, and from ten to four at the weekend.',
      },
      { when: 'refund', say_first: 'One moment.', call: { name: 'look_up' }, say: 'It was paid.' },
      { when: 'goodbye', call: { name: 'end_call' } },
    ],
    otherwise: 'Pardon?',
  },
  tools: {
    reserve: { takes: '800ms' },
    look_up: { takes: '6s' },
    end_call: { ends_call: 'hangup' },
  },
};

export function check(result: { checks: CheckResult[] }, name: string, turn: number | null = null) {
  return result.checks.find((found) => found.name === name && found.turn === turn);
}

/** `name` for a check on the call, `name@turn` for one on a turn. */
export function failures(result: { checks: CheckResult[] }): string[] {
  return result.checks
    .filter(({ status }) => status === 'failed')
    .map(({ name, turn }) => (turn === null ? name : `${name}@${turn}`));
}

const WORD_MS = 300;

/** A trace written out step by step, for agents and timings that no whole call gives on demand. Times are ms. */
export class Script {
  readonly #scenario;
  readonly #steps: { atMs: number; write: (trace: Recorder) => void }[] = [];
  #speeches = 0;

  constructor(written: object) {
    this.#scenario = scenario.parse(written);
  }

  note(atMs: number, note: Note): this {
    this.#steps.push({ atMs, write: (trace) => trace.note(note) });
    return this;
  }

  emit(atMs: number, event: AgentEvent): this {
    this.#steps.push({ atMs, write: (trace) => trace.emit(event) });
    return this;
  }

  /** Each word takes 300 ms, as does a line with none. */
  line(atMs: number, turn: number): this {
    const words = timed(sentText(this.#scenario.turns[turn - 1]!), atMs);
    const end = words.at(-1)?.end ?? fromMs(atMs + WORD_MS);
    this.note(atMs, { note: 'line', turn, words, start: fromMs(atMs), end });
    // Most of these traces are about hearing, and write no answer.
    return this.note(atMs, { note: 'llm_silent' });
  }

  /** From our recogniser when `holds` gives the turn and the range of words, else from the agent's own. */
  final(atMs: number, transcript: string, holds?: [turn: number, from: number, to: number]): this {
    if (holds) {
      const [turn, from, to] = holds;
      this.note(atMs, { note: 'audio_taken' });
      for (let index = from; index < to; index++) {
        this.note(atMs, { note: 'word_judged', turn, index, heard: true, silent: false });
      }
      this.note(atMs, { note: 'final_holds', words: [{ turn, from, to }] });
    }
    return this.emit(atMs, { event: 'transcript_final', role: 'user', transcript });
  }

  commit(atMs: number, transcript: string): this {
    return this.emit(atMs, { event: 'turn_committed', transcript, reason: 'silence' });
  }

  audible(fromAtMs: number, toAtMs: number): this {
    return this.note(toAtMs, { note: 'audible', start: fromMs(fromAtMs), end: fromMs(toAtMs) });
  }

  /** Our voice is asked for the text, and its first `words` are played from `playedAtMs`. */
  speech(atMs: number, text: string, playedAtMs = atMs, words = Infinity): this {
    const speech = ++this.#speeches;
    this.note(atMs, { note: 'speech_requested', speech, text });
    const played = timed(text, playedAtMs).slice(0, words);
    played.forEach((word, index) =>
      this.note(playedAtMs + (index + 1) * WORD_MS, { note: 'word_played', speech, index, ...word }),
    );
    return played.length > 0 ? this.audible(playedAtMs, playedAtMs + played.length * WORD_MS) : this;
  }

  said(atMs: number, transcript: string): this {
    return this.emit(atMs, { event: 'transcript_final', role: 'agent', transcript });
  }

  tool(atMs: number, name: string, args: Record<string, unknown> = {}, takesMs = 0): this {
    const call_id = `${name} ${this.#steps.length}`;
    this.emit(atMs, { event: 'tool_execution_started', call_id, name, arguments: args });
    return this.emit(atMs + takesMs, { event: 'tool_execution_completed', call_id, name });
  }

  /** The call ends two seconds after the last step. */
  grade(options: { observes?: Evidence[]; state?: unknown; endedBy?: EndedBy } = {}): Grade {
    const { observes = [], state = null, endedBy = 'caller' } = options;
    let nowMs = 0;
    const trace = new Recorder({ now: () => fromMs(nowMs) });
    const { stt, tts } = planParts(this.#scenario);
    const { turns, agent, endpointing } = this.#scenario;
    trace.note({ note: 'parts', stt: stt.kind, tts: tts.kind, areHandedOver: agent.module !== undefined });
    trace.note({ note: 'turn_taking', minDelay: endpointing.min_delay, maxDelay: endpointing.max_delay });
    turns.forEach((script, index) => trace.note({ note: 'line_planned', turn: index + 1, script }));
    for (const { atMs, write } of this.#steps.toSorted((a, b) => a.atMs - b.atMs)) {
      nowMs = atMs;
      write(trace);
    }
    nowMs += 2000;
    trace.close(endedBy);
    return grade({ expected: this.#scenario, entries: trace.entries, observes, state, endedBy });
  }
}

function timed(text: string, atMs: number) {
  return text
    .split(' ')
    .filter(Boolean)
    .map((word, index) => ({
      text: word,
      start: fromMs(atMs + index * WORD_MS),
      end: fromMs(atMs + (index + 1) * WORD_MS),
    }));
}
