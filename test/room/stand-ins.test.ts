import { expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import { livekitServer } from '../support/livekit-server.ts';
import { PYTHON } from '../support/python.ts';
import { call, expectBoxOffice } from '../wire/rig.ts';

test("a Node worker from LiveKit's template is started, and mishears, splits and yields in a room", async (context) => {
  const server = await livekitServer(context);
  await expectBoxOffice('livekit', { command: [process.execPath, 'template.js'] }, server.env);
  expect(await server.roomNames()).toEqual([]);
});

test('so does a Python one', async (context) => {
  const server = await livekitServer(context);
  needs(context, 'a Python in AUDIOSIM_TEST_PYTHON', PYTHON !== '');
  await expectBoxOffice(
    'livekit',
    { name: 'box-office', command: [PYTHON, 'template.py', 'dev'] },
    server.env,
  );
});

test('a worker that dies as it starts is an error of the agent, and leaves no room', async (context) => {
  const server = await livekitServer(context);
  const command = [process.execPath, '-e', "console.log('last words'); process.exit(1)", '--'];
  const { error, log } = await call('livekit', { agent: { command }, turns: [{ say: 'Hello' }] }, server.env);
  expect(error).toEqual({ class: 'agent', message: "the agent's process exited with status 1" });
  expect(log).toContain('last words');
  expect(await server.roomNames()).toEqual([]);
});
