import { isDeepStrictEqual } from 'node:util';
import type { SessionEvent } from '../trace/events.ts';
import type { Note } from '../trace/notes.ts';
import type { Entry } from '../trace/recorder.ts';
import type { HistoryItem, Snapshot } from './protocol.ts';

type Prompt = Extract<Note, { note: 'llm_prompt' }>;

/** What the LLM saw, in order, with each change of its instructions and tools. */
export function historyOf(entries: readonly Entry[]): Pick<Snapshot, 'history' | 'history_from'> {
  const history: HistoryItem[] = [];
  /** The request whose messages are already listed, and the latest one, which takes the place of those between. */
  let listed: Prompt | undefined;
  let latest: Prompt | undefined;
  let since: HistoryItem[] = [];

  const listLatest = () => {
    if (!latest) return;
    if (latest.instructions !== listed?.instructions)
      history.push({ role: 'instructions', text: latest.instructions });
    if (!isDeepStrictEqual(latest.tools, listed?.tools)) history.push({ role: 'tools', names: latest.tools });
    const firstNew = latest.messages.findIndex(
      (message, index) => !isDeepStrictEqual(message, listed?.messages[index]),
    );
    history.push(...(firstNew < 0 ? [] : latest.messages.slice(firstNew)));
    listed = latest;
  };

  for (const entry of entries) {
    if (entry.kind === 'event') since.push(...itemsOf(entry.event));
    if (entry.kind !== 'note' || entry.note.note !== 'llm_prompt') continue;
    const prompt = entry.note;
    const handoffs = since.filter(({ role }) => role === 'handoff');
    const isSameSetUp =
      prompt.instructions === latest?.instructions && isDeepStrictEqual(prompt.tools, latest.tools);
    if (!isSameSetUp || handoffs.length > 0) listLatest();
    history.push(...handoffs);
    latest = prompt;
    since = [];
  }
  listLatest();
  // A request made before the commit already holds the caller's turn.
  const last = latest?.messages.at(-1);
  history.push(...since.filter((item) => !isDeepStrictEqual(item, last)));
  return { history, history_from: latest ? 'llm' : 'trace' };
}

function itemsOf(event: SessionEvent): HistoryItem[] {
  switch (event.event) {
    case 'turn_committed':
      return [{ role: 'user', text: event.transcript }];
    case 'transcript_final':
      return event.role === 'agent' ? [{ role: 'assistant', text: event.transcript }] : [];
    case 'tool_execution_started':
      return [{ role: 'tool_call', text: `${event.name} ${JSON.stringify(event.arguments)}` }];
    case 'tool_execution_completed':
      return [
        { role: 'tool_result', text: `${event.name} ${event.error ?? JSON.stringify(event.result ?? null)}` },
      ];
    case 'agent_handoff':
      return [{ role: 'handoff', text: `${event.from_agent} → ${event.to_agent}` }];
    default:
      return [];
  }
}
