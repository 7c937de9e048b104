import type { CallerTurn, ChatMessage, ChatRequest } from '../contracts/chat.ts';

/** `place` is where in the chat it last had news, and `isLatest` whether the caller's latest turn began it. */
type Run = Omit<CallerTurn, 'answered'> & { readonly place: number; readonly isLatest: boolean };

const isUser = ({ role }: ChatMessage) => role === 'user';

/** Reads from a chat what it is waiting for. An SDK may ask twice, or throw an answer away, so only the chat can say. */
export class ChatReader {
  /** For each tool call, its rule's run of calls and the user message that began it. */
  readonly #calls = new Map<string, { run: string; message: string }>();
  readonly #heardInTurn = new Map<string, string>();
  /** The replies that closed a turn, as against what was said on the way to a tool. */
  readonly #closingReplies = new Set<string>();
  /** Where the chat ended when each result first showed, if the agent had asked about that turn before. */
  readonly #arrivals = new Map<string, { turn: string; place: number } | undefined>();
  #turnAskedAbout: string | undefined;
  #standingInstructions = new Set<string>();

  /** Gives the call its id. */
  noteCall(run: string, { messages }: ChatRequest): string {
    const id = `call_${this.#calls.size + 1}`;
    const earlier = [...this.#calls.values()].find((call) => call.run === run);
    const asked = messages.findLast(isUser);
    this.#calls.set(id, earlier ?? { run, message: asked?.id ?? asked?.text ?? '' });
    return id;
  }

  noteClosing(reply: string): void {
    if (reply.trim()) this.#closingReplies.add(reply.trim());
  }

  /** Oldest first. One that has had a tool called goes by the id of that run of calls. */
  turnsOf({ turns, messages }: ChatRequest): readonly CallerTurn[] {
    if (turns) return turns;
    const at = messages.findLastIndex(isUser);
    const asked = messages[at];
    const isReply = ({ role, spoken, text }: ChatMessage) =>
      role === 'assistant' && (spoken ?? this.#closingReplies.has(text.trim()));
    const answeredTo = Math.max(at - 0.5, messages.findLastIndex(isReply));
    const found = this.#runsIn(messages, at).filter(
      (run) => run.isLatest || !run.outcomes.includes('running'),
    );
    if (asked && asked.spoken !== false && !found.some(({ isLatest }) => isLatest))
      found.push({ id: asked.id ?? asked.text, heard: asked.text, outcomes: [], place: at, isLatest: true });
    return found
      .toSorted((a, b) => a.place - b.place)
      .map((turn) => ({ ...turn, answered: turn.place <= answeredTo }));
  }

  /** `at` is the place of the caller's latest turn. */
  #runsIn(messages: readonly ChatMessage[], at: number): Run[] {
    const asked = messages[at];
    const repeats = messages.filter((message) => isUser(message) && message.text === asked?.text).length;
    const turn = asked?.id ?? `${repeats} ${asked?.text}`;
    const runs = new Map<string, Run>();
    for (const [index, { role, id = '', outcome }] of messages.entries()) {
      const call = role === 'tool_result' && this.#calls.get(id);
      if (!call) continue;
      // OpenAI's format puts a result beside its call, however many turns later it came.
      if (outcome && !this.#arrivals.has(id))
        this.#arrivals.set(
          id,
          turn === this.#turnAskedAbout ? { turn, place: messages.length - 0.5 } : undefined,
        );
      const arrival = this.#arrivals.get(id);
      const isLatest = index > at && call.message === (asked?.id ?? asked?.text ?? '');
      const placeOfOlder = arrival?.turn === turn ? arrival.place : Math.min(index, at - 0.5);
      runs.set(call.run, {
        id: call.run,
        outcomes: [...(runs.get(call.run)?.outcomes ?? []), outcome ?? 'running'],
        place: isLatest || !asked ? index : placeOfOlder,
        isLatest,
      });
    }
    this.#turnAskedAbout = turn;
    return [...runs.values()];
  }

  heardIn(turn: CallerTurn, { messages }: ChatRequest): string {
    const heard = turn.heard ?? (this.#heardInTurn.get(turn.id) || messages.findLast(isUser)?.text || '');
    this.#heardInTurn.set(turn.id, heard);
    if (turn.outcomes.length === 0) this.#standingInstructions = new Set(instructionsOf(messages));
    return heard;
  }

  get lastHeard(): string {
    return [...this.#heardInTurn.values()].at(-1) ?? '';
  }

  /** What the agent asks for of its own accord: a prompt at the chat's end, or else what is new in its instructions. */
  askIn(request: ChatRequest): string {
    const running = request.messages.filter(
      ({ role, outcome }) => role === 'tool_result' && !outcome && !request.turns,
    );
    const messages = request.messages.filter(({ id }) => !running.some((result) => result.id === id));
    const heard = new Set(this.#heardInTurn.values());
    const isPrompt = ({ role, text }: ChatMessage) =>
      role === 'system' || (role === 'user' && !heard.has(text));
    const from = messages.findLastIndex((message) => !isPrompt(message)) + 1;
    const prompts = messages.slice(from === 0 && messages[0]?.role === 'system' ? 1 : from);
    if (prompts.length > 0) return prompts.map(({ text }) => text).join('\n');
    const lines = instructionsOf(messages);
    const added = lines.filter((line) => !this.#standingInstructions.has(line));
    return (added.length > 0 ? added : lines).join('\n');
  }
}

function instructionsOf([first]: readonly ChatMessage[]): string[] {
  return first?.role === 'system' ? first.text.split('\n') : [];
}

/** The latest turn, or an earlier one whose slow tools have now answered. */
export function pendingTurn(turns: readonly CallerTurn[]): CallerTurn | undefined {
  return turns.findLast(({ answered, outcomes }, index) => {
    const hasNews = outcomes.length > 0 && outcomes.every((outcome) => typeof outcome === 'object');
    return !answered && (index === turns.length - 1 || hasNews);
  });
}
