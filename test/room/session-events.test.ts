import { AgentSession as pb } from '@livekit/protocol';
import { expect, test } from 'vitest';
import { SessionEvents } from '../../src/transports/livekit-events.ts';

const agent = (state: string) => ({ agentStateChanged: { newState: `AS_${state}` } });
const user = (state: string) => ({ userStateChanged: { newState: `US_${state}` } });
const said = (interrupted: boolean) => ({
  conversationItemAdded: { item: { message: { role: 'ASSISTANT', content: [{ text: 'Hi' }], interrupted } } },
});

// The orders are those in which the SDKs report.
test.for([
  ['ends while the caller talks', [user('SPEAKING'), said(false), agent('LISTENING')], []],
  ['is kept out of the history', [agent('LISTENING')], []],
  ['is cut at once', [user('SPEAKING'), said(true), agent('LISTENING')], ['agent_interrupted']],
  [
    'pauses and is dropped',
    [user('SPEAKING'), agent('LISTENING'), agent('THINKING'), said(true)],
    ['agent_interrupted'],
  ],
  [
    'pauses and goes on',
    [user('SPEAKING'), agent('LISTENING'), user('LISTENING'), agent('SPEAKING')],
    ['agent_interrupted', 'agent_resumed'],
  ],
] as const)(
  'a reply that %s is traced as such, and leaves the caller nothing to wait for',
  ([, events, expected]) => {
    const names: string[] = [];
    const session = new SessionEvents(({ event }) => names.push(event));
    for (const event of [agent('SPEAKING'), ...events]) session.take(pb.AgentSessionEvent.fromJson(event));
    expect(names.filter((name) => /interrupted|resumed/.test(name))).toEqual(expected);
    expect(session.isPaused).toBe(false);
  },
);
