import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { Calls } from '../../src/search/calls.ts';
import { parseBounds } from '../../src/search/hunt/bounds.ts';
import { hunt } from '../../src/search/hunt/hunt.ts';
import { folderWith } from '../support/cli.ts';
import { tickets } from './suites.ts';

/** It reads each order back. Told another, it either replaces the first or adds to it. */
const AGENT = `
import { defineAgent } from 'audiosim';

export default defineAgent(({ line, stt, tts, llm, tools, userdata }) => {
  const orders = [];
  const ears = stt.open(async ({ kind, text: heard }) => {
    if (kind !== 'final') return;
    const { call } = await llm.respond({ heard });
    if (call) await tools.call(call);
    if (call) orders[userdata.amends ? 0 : orders.length] = call.arguments.count;
    line.send({ kind: 'audio', pcm: (await tts.say(orders.at(-1) + '.')).pcm, rateHz: 16000 });
  });
  line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm, packet.rateHz));
  return { state: () => ({ orders }) };
});
`;

test('a caller who is told a wrong value corrects it, and only an agent that keeps it is blamed', async () => {
  const suite = tickets(
    { say: 'Done.' },
    {
      agent: { module: 'agent.js' },
      first_speaker: 'caller',
      expect: { state: { orders: [15] } },
      matrix: { 'userdata.amends': [true, false] },
    },
  );
  const cwd = folderWith({ 'agent.js': AGENT, 'a.json': JSON.stringify(suite) });
  const cases = loadCheckedCases(['a.json'], { transport: 'loopback', cwd });
  const found = await hunt(cases, { bounds: parseBounds([], ['mishear']), seed: 0 }, new Calls());

  expect(found.hunted).toBe(2);
  expect(found.findings).toMatchObject([
    {
      cases: ['a/a [userdata.amends=false]'],
      detail: expect.stringContaining('correction did not undo it'),
      scenario: { turns: [{}, { say: 'No, I said Fifteen tickets' }] },
    },
  ]);
});
