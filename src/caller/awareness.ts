import type { Samples } from '../clock/samples.ts';
import { joinWords } from '../text/words.ts';
import type { AgentState, SessionEvent } from '../trace/events.ts';
import type { Note } from '../trace/notes.ts';
import type { Entry } from '../trace/recorder.ts';

export const NEVER = -Infinity;

/** What the caller knows of the agent: what it has heard, and whether more is on its way. */
export class Awareness {
  /** When the stretch of speech that is being heard began. */
  speakingSince: Samples | undefined;
  lastSpeechStart: Samples = NEVER;
  lastSpeechEnd: Samples = NEVER;
  lastCommit: Samples = NEVER;
  lastFinal: Samples = NEVER;
  lastToolEnd: Samples = NEVER;
  lastActivity: Samples = NEVER;
  state: AgentState = 'initializing';
  readonly toolStarts: Samples[] = [];
  /** Names by call id. */
  readonly runningTools = new Map<string, string>();
  #unfinished = { llm: 0, speech: 0, recogniser: 0 };
  readonly #requestedAt = new Map<number, Samples>();
  readonly #words: { text: string; end: Samples; requestedAt: Samples }[] = [];
  readonly #transcripts: { text: string; at: Samples }[] = [];

  take(entry: Entry): void {
    if (entry.kind === 'event') this.#takeEvent(entry.event, entry.at);
    else if (entry.kind === 'note') this.#takeNote(entry.note, entry.at);
  }

  /** Whether the agent is working on something that may yet be heard. */
  get isBusy(): boolean {
    const { llm, speech, recogniser } = this.#unfinished;
    const isWorking = this.state === 'thinking' || this.state === 'speaking';
    return isWorking || this.runningTools.size + llm + speech + recogniser > 0;
  }

  /** Changes whenever `replySince` may. */
  get replyVersion(): number {
    return this.#words.length + this.#transcripts.length;
  }

  /** What has been heard of the replies made since `time`, and when it ended. */
  replySince(time: Samples): { text: string; end: Samples } {
    const words = this.#words.filter((word) => word.requestedAt >= time);
    if (words.length > 0) return { text: joinWords(words.map((word) => word.text)), end: words.at(-1)!.end };
    // An agent with a voice of its own is taken at its word, provided that something was heard.
    const usedOurs = [...this.#requestedAt.values()].some((at) => at >= time);
    const said =
      this.lastSpeechStart >= time && !usedOurs ? this.#transcripts.filter(({ at }) => at >= time) : [];
    return { text: said.map(({ text }) => text).join(' '), end: said.at(-1)?.at ?? time };
  }

  #takeEvent(event: SessionEvent, at: Samples): void {
    if (event.event === 'agent_state_changed') {
      this.state = event.to_state;
    } else if (event.event === 'turn_committed') {
      this.lastCommit = at;
    } else if (event.event === 'transcript_final' && event.role === 'agent') {
      this.#transcripts.push({ text: event.transcript, at });
    } else if (event.event === 'transcript_final' && event.transcript.trim()) {
      this.lastFinal = at;
    } else if (event.event === 'tool_execution_started') {
      this.toolStarts.push(at);
      this.runningTools.set(event.call_id, event.name);
    } else if (event.event === 'tool_execution_completed') {
      this.lastToolEnd = at;
      this.runningTools.delete(event.call_id);
    } else if (event.event === 'agent_handoff') {
      // A tool that awaits a task stays running while the task's agent holds the conversation.
      this.runningTools.clear();
    }
    if (event.event === 'turn_committed' || event.event === 'tool_execution_completed')
      this.lastActivity = at;
  }

  #takeNote(note: Note, at: Samples): void {
    if (note.note === 'llm_started') {
      this.#unfinished.llm++;
    } else if (note.note === 'llm_finished') {
      this.#unfinished.llm--;
      this.lastActivity = at;
    } else if (note.note === 'speech_requested') {
      this.#unfinished.speech++;
      this.#requestedAt.set(note.speech, at);
    } else if (note.note === 'speech_ready') {
      this.#unfinished.speech--;
      this.lastActivity = at;
    } else if (note.note === 'recogniser_busy') {
      this.#unfinished.recogniser = note.streams;
    } else if (note.note === 'word_played') {
      this.#words.push({
        text: note.text,
        end: note.end,
        requestedAt: this.#requestedAt.get(note.speech) ?? at,
      });
    }
  }
}
