import { play } from '../support/play.ts';

export const HOURS = 'We are open from nine in the morning until six in the evening, every day but Sunday.';

const shop = {
  llm: {
    rules: [
      { when: 'hours', say: HOURS },
      { when: 'book', say_first: 'One moment.', call: { name: 'book' }, say: 'Booked as {result.code}.' },
      { when: 'bye', say_first: 'Thank you for calling, goodbye.', call: { name: 'end' } },
    ],
    otherwise: 'Noted.',
  },
  tools: { book: { takes: '3s', returns: { code: 'seven' } }, end: { ends_call: 'hangup' } },
};

export async function callShop(turns: object[], settings: object = {}) {
  const result = await play({ ...shop, ...settings, turns });
  const events = (name: string) => result.session_events.filter(({ event }) => event === name);
  return {
    ...result,
    events,
    committed: events('turn_committed').map((event) => event.transcript),
    said: events('transcript_final')
      .filter((event) => event.role === 'agent')
      .map((event) => event.transcript),
  };
}

/** Asks a question, and does `line` 800 ms into the answer. */
export function overTheReply(line: object): object[] {
  return [{ say: 'What are your hours' }, { ...line, start: { after: 'agent_speaking', by: '800ms' } }];
}
