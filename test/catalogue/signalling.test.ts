import { expect, test } from 'vitest';
import { defineAgent } from '../../src/agents/define.ts';
import type { CaseResult } from '../../src/artifact/run.ts';
import type { RecogniserEvent } from '../../src/contracts/parts.ts';
import { play } from '../support/play.ts';

const LINE = 'The new one is on Baker Street';

function keysOf({ session_events: events }: CaseResult) {
  return events.filter(({ event }) => event === 'dtmf_received').map((key) => [key.digit, key.timestamp_ms]);
}

test.each([{ delay: '410ms' }, { frame_size: '500ms' }, { stall: { at: '1s', duration: '3s' } }])(
  'the caller’s hang-up arrives behind the last word on a line with %j',
  async (channel) => {
    const result = await play({
      channel,
      turns: [{ say: LINE }, { hangup: true, start: { after: 'caller_done' } }],
    });
    expect(result.turns[0]!.heard.join(' ')).toBe(LINE);
    expect(result.ended_by).toBe('caller');
  },
);

test('the agent’s hang-up arrives behind its goodbye', async () => {
  const result = await play({
    channel: { outbound: { delay: '600ms' } },
    llm: { rules: [{ when: 'Baker', say_first: 'Have a good day', call: { name: 'end_call' } }] },
    tools: { end_call: { ends_call: 'hangup' } },
    turns: [{ say: LINE }],
  });
  expect([result.turns[0]!.reply_played, result.ended_by]).toEqual(['Have a good day', 'agent']);
});

test('key events take the line’s delay, and those before a late attach are lost', async () => {
  const turns = [{ dtmf: { digits: '123', as: 'events' } }];
  const clean = keysOf(await play({ turns }));
  const late = keysOf(await play({ channel: { delay: '300ms', late_attach: '100ms' }, turns }));
  expect(clean).toHaveLength(3);
  expect(late).toEqual(clean.slice(1).map(([digit, atMs]) => [digit, Number(atMs) + 300]));
});

test('a cumulative final starts where its first word does', async () => {
  const finals: Extract<RecogniserEvent, { text: string }>[] = [];
  const agent = defineAgent(({ line, stt }) => {
    const ears = stt.open((event) => event.kind === 'final' && finals.push(event));
    line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm));
  });
  await play({ timeout: '1s', turns: [{ say: LINE, stt: { finals: 'cumulative' } }] }, { agent });
  expect(finals.map(({ text }) => text)).toEqual(['The new one is', LINE]);
  expect(finals[1]!.start).toBe(finals[0]!.start);
});

test('the caller does not wait for a tool that has handed the call to another agent', async () => {
  const agent = defineAgent(({ emit }) => {
    emit({ event: 'tool_execution_started', call_id: 'a', name: 'collect_email', arguments: {} });
    emit({ event: 'agent_handoff', from_agent: 'desk', to_agent: 'email' });
  });
  const result = await play({ turns: [{ say: LINE }] }, { agent });
  expect(result.checks.find(({ name }) => name === 'start')?.status).not.toBe('failed');
  expect(result.error).toBeNull();
});

test('echo towards the caller is refused, and left out of a preset', async () => {
  const turns = [{ say: LINE }];
  await expect(play({ channel: { outbound: { echo: {} } }, turns })).rejects.toThrow(
    /cannot go towards the caller/,
  );
  const agent = defineAgent(() => ({}));
  const outbound = { preset: 'speakerphone', room: 'none', microphone: 'none', noise: 'none' };
  const result = await play({ timeout: '1s', channel: { outbound }, turns }, { agent });
  expect(result.turns[0]!.timing.talk_over_ms).toBe(0);
});
