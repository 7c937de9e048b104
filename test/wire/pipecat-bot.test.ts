import { expect, test } from 'vitest';
import { needsPython, PYTHON } from '../support/python.ts';
import { expectBoxOffice } from './rig.ts';

needsPython();

const command = [PYTHON, 'bot.py', '--host', '127.0.0.1', '--port', '{port}'];

test('a Pipecat bot mishears, splits and yields over its own WebSocket, and only a real interruption counts', async () => {
  const { events } = await expectBoxOffice('pipecat', { command, url: 'ws://127.0.0.1:{port}/ws-client' });
  expect(events('agent_interrupted')).toHaveLength(1);
  expect(
    events('agent_state_changed')
      .slice(0, 7)
      .map(({ to_state }) => to_state)
      .join(' '),
  ).toBe('listening thinking speaking listening thinking speaking listening');
});

test("the same bot does the same over Twilio's protocol", async () => {
  const { events } = await expectBoxOffice('twilio', { command, url: 'ws://127.0.0.1:{port}/ws' });
  expect(events('agent_interrupted')).toHaveLength(1);
});

test('so does one with Flux, the Responses socket and Cartesia, over the eval transport', async () => {
  const agent = { command, url: 'ws://127.0.0.1:{port}/ws' };
  const { events } = await expectBoxOffice('pipecat-eval', agent, { FLUX: '1' });
  expect(events('agent_interrupted')).toHaveLength(1);
  expect(new Set(events('vendor_called').map(({ vendor }) => vendor))).toEqual(
    new Set(['deepgram', 'openai', 'cartesia']),
  );
});
