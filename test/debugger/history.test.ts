import { expect, test } from 'vitest';
import { historyOf } from '../../src/debugger/history.ts';
import { Recorder } from '../../src/trace/recorder.ts';

test('history shows each message once, and the new instructions and tools after a handoff', () => {
  const trace = new Recorder({ now: () => 0 });
  const user = (text: string) => ({ role: 'user' as const, text });
  const desk = { note: 'llm_prompt' as const, instructions: 'Greet.', tools: ['to_billing'] };
  trace.note({ ...desk, messages: [user('My')] });
  trace.note({ ...desk, messages: [user('My bill')] });
  trace.emit({ event: 'agent_handoff', from_agent: 'desk', to_agent: 'billing' });
  trace.note({
    note: 'llm_prompt',
    instructions: 'Refund.',
    tools: [],
    messages: [user('My bill'), user('Now')],
  });
  trace.emit({ event: 'turn_committed', transcript: 'Now', reason: 'silence' });
  trace.emit({ event: 'transcript_final', role: 'agent', transcript: 'Done.' });

  expect(historyOf(trace.entries).history).toEqual([
    { role: 'instructions', text: 'Greet.' },
    { role: 'tools', names: ['to_billing'] },
    user('My bill'),
    { role: 'handoff', text: 'desk → billing' },
    { role: 'instructions', text: 'Refund.' },
    { role: 'tools', names: [] },
    user('Now'),
    { role: 'assistant', text: 'Done.' },
  ]);
});
