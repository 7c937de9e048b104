import { expect, test } from 'vitest';
import { consoleCommand } from '../../src/transports/livekit-command.ts';
import { BOX_OFFICE, call, OWN } from './rig.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

test.concurrent("a Node agent from LiveKit's template reserves fifty tickets when fifteen is misheard", async () => {
  const { error, log, turns } = await call('console', {
    timeout: '25s',
    first_speaker: 'caller',
    agent: { command: [process.execPath, 'template.js'] },
    llm: { ...BOX_OFFICE.llm, greeting: undefined },
    turns: [{ ...BOX_OFFICE.turns[0], start: { by: '500ms' } }],
  });
  expect(error, log).toBeNull();
  // A busy machine may stall the agent, and split the line.
  expect([turns[0]!.transcribed.join(' '), turns[0]!.heard.join(' ')]).toEqual([
    'I need fifty tickets',
    'I need fifty tickets',
  ]);
  expect(turns[0]).toMatchObject({
    tool_calls: [{ name: 'reserve', arguments: { count: 50 }, result: { seats: 50 } }],
    reply_played: expect.stringContaining('That is 50 seats.'),
  });
});

const CONNECT =
  "console.log('last words'); const [host, port] = process.argv.at(-1).split(':'); const socket = net.connect(port, host);";

test.concurrent.each([
  ['exits', "console.log('last words'); process.exit(7)", 'exited with status 7'],
  ['is no LiveKit agent', "console.log('last words')", 'ended, and did not connect'],
  [
    'sends a length beyond reason',
    `${CONNECT} socket.write('GET / HTTP/1.1')`,
    'malformed message: it claims to be 1195725856 bytes',
  ],
  [
    'sends what is no protobuf',
    `${CONNECT} socket.write(Buffer.from([0, 0, 0, 2, 255, 255]))`,
    'malformed message',
  ],
])('an agent that %s is an error of the agent, with its last output', async (_what, source, message) => {
  const agent = { command: [process.execPath, '-e', source, '--'] };
  const { error, log } = await call('console', { ...OWN, agent, turns: [{ say: 'Hello' }] });
  expect(error).toEqual({ class: 'agent', message: expect.stringContaining(message) });
  expect(log).toContain('last words');
});

test('an agent that never connects is given up on after four times the timeout', async () => {
  const agent = { command: [process.execPath, '-e', 'setInterval(() => {}, 1000)', '--'] };
  const { error } = await call('console', { ...OWN, timeout: '50ms', agent, turns: [{ say: 'Hello' }] });
  expect(error).toEqual({ class: 'agent', message: expect.stringContaining('did not connect within 0.2 s') });
});

test("a program that is not there is the scenario's fault", async () => {
  const { error } = await call('console', {
    ...OWN,
    agent: { command: './no-such-program' },
    turns: [{ say: 'Hello' }],
  });
  expect(error).toEqual({
    class: 'config',
    message: expect.stringContaining('./no-such-program, which was not found'),
  });
});

test.each([
  ['node dist/main.js', 'node dist/main.js console'],
  ['npx tsx src/main.ts dev', 'npx tsx src/main.ts console'],
  ['python agent.py', 'python -m livekit.agents console agent.py'],
  ['uv run src/agent.py start', 'uv run -m livekit.agents console src/agent.py'],
  ['python -m livekit.agents console agent.py', 'python -m livekit.agents console agent.py'],
  ['python -m livekit.agents start agent.py', 'python -m livekit.agents console agent.py'],
])('%s is started as %s', (written, started) => {
  expect(consoleCommand(written.split(' '), 'HOST').join(' ')).toBe(`${started} --connect-addr HOST`);
});
