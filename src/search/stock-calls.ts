import type { Mapping } from '../scenario/merge.ts';

const LONG_REPLY =
  'I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.';
/** LiveKit ignores interruptions for the first 3 s that it speaks, so these come in a second reply. */
const overReply = (say: string, barge_in: string) => [
  { say: 'What can you help me with' },
  { say: 'Please tell me all of that again' },
  { say, start: { after: 'agent_speaking', by: '800ms' }, expect: { barge_in } },
];

const CALLS = [
  {
    label: 'an ordinary call',
    turns: [{ say: 'What can you help me with' }, { say: 'My number is four one five two two seven' }],
  },
  {
    triesOut: 'endpointing',
    label: 'a pause inside a phone number',
    turns: [{ say: 'My number is four one five [pause 900ms] two two seven' }],
  },
  {
    triesOut: 'interruption',
    label: 'a barge-in',
    turns: overReply('No, I want to cancel my order', 'yields'),
  },
  { triesOut: 'interruption', label: 'mm-hm during a reply', turns: overReply('Mm-hm', 'continues') },
];

/** A suite for an agent that has no scenarios: an ordinary call, and those that try out the varied keys. */
export function stockCalls(agent: Mapping, variedKeys: readonly string[]): Mapping {
  const scenarios = CALLS.flatMap(({ triesOut, ...call }) =>
    triesOut === undefined || variedKeys.some((key) => key.startsWith(triesOut)) ? call : [],
  );
  return {
    name: 'stock',
    agent,
    llm: { greeting: 'Hello, how can I help?', otherwise: LONG_REPLY },
    scenarios,
  };
}
