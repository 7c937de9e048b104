import { createServer, type AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { logText, outcomesOf, project, replier, suiteOf, uncompiled } from './rig.ts';

const mute = createServer((socket) => socket.on('error', () => {}).resume());
await new Promise<void>((resolve) => mute.listen(0, '127.0.0.1', resolve));
afterAll(() => void mute.close());
const { port } = mute.address() as AddressInfo;

const CONNECT = "import { connect } from 'node:net';";
const ASK = `await new Promise((resolve) => connect(${port}, '127.0.0.1').on('data', resolve).write('?'));`;

const dir = project(
  suiteOf(
    uncompiled({
      'timer.cjs': replier(
        "console.log('about to'); setTimeout(function fuse() { throw new Error('bang'); }, 5);",
      ),
      'rejection.cjs': replier("void Promise.reject(new Error('nobody caught this'));"),
      'exit.cjs': replier('try { process.exit(7); } catch {}'),
      'killed.cjs': replier(
        "console.log('last words'); await new Promise(setImmediate); process.kill(process.pid, 'SIGKILL');",
      ),
      'promise.cjs': replier('await new Promise(() => {});'),
      'socket.cjs': replier(ASK, CONNECT),
      'quiet socket.cjs': replier(
        `emit({ event: 'agent_state_changed', to_state: 'listening' }); ${ASK}`,
        CONNECT,
      ),
      'busy.cjs': replier('const again = () => setTimeout(again, 0); again();'),
      'sound.cjs': replier(''),
    }),
    {},
    { 'quiet socket': { turns: [{ say: 'Hello', expect: { reply: { contains: 'Okay' } } }] } },
  ),
);

const stalling = project(
  suiteOf(
    uncompiled({
      'loop.cjs': replier('for (;;);'),
      'held.cjs': replier(`await fetch('http://127.0.0.1:${port}/never?key=1');`),
      'no delay.cjs': replier('const again = () => context.clock.at(0, again); again();'),
    }),
  ),
);

let outcomes: Awaited<ReturnType<typeof outcomesOf>>;
beforeAll(async () => {
  outcomes = await outcomesOf(dir);
  vi.stubEnv('AUDIOSIM_WATCHDOG', '2s');
  Object.assign(outcomes, await outcomesOf(stalling, { workers: 3 }));
});

test.each([
  ['timer', /^the agent crashed: bang$/],
  ['rejection', /^the agent crashed: nobody caught this$/],
  ['exit', /^the agent called process\.exit\(7\)/],
  ['killed', /^the agent's process died \(signal SIGKILL\)$/],
  ['promise', /still thinking.*Pending: a promise that never settles.*--clock wall/],
  ['socket', /Pending: the socket to 127\.0\.0\.1:\d+\..*--clock wall/],
  ['quiet socket', /Pending: the socket to 127\.0\.0\.1:\d+\..*--clock wall/],
  ['loop', /busy for 2 s of real time.*AUDIOSIM_WATCHDOG/],
  [
    'held',
    /stood still for 2 s of real time\. Pending: GET http:\/\/127\.0\.0\.1:\d+\/never\. .*--clock wall/,
  ],
  ['no delay', /Pending: timers that fire again and again/],
])('the agent "%s" costs its own case, and is told why', (label, message) => {
  expect(outcomes[label]!.result).toMatchObject({
    status: 'errored',
    error: { class: 'agent', message: expect.stringMatching(message) },
  });
});

test('the cases after them still pass, an endless chain of zero timeouts included', () => {
  expect([outcomes.busy!.result.status, outcomes.sound!.result.status]).toEqual(['passed', 'passed']);
});

test("a crash keeps the turn so far, with the agent's output and its own stack under it", () => {
  const { result, logs } = outcomes.timer!;
  expect(result.turns[0]!.heard).toEqual(['Hello']);
  expect(logs).toEqual([
    { turn: 1, text: 'about to' },
    { turn: 1, text: expect.stringMatching(/^Error: bang\n +at \S*fuse.* \(timer\.cjs:8:/) },
  ]);
});

test('what a process printed before it died is kept', () => {
  expect(outcomes.killed!.logs).toEqual([{ turn: 1, text: 'last words' }]);
});

test('an endless loop is found by its line', () => {
  expect(logText(outcomes.loop!)).toContain('at think (loop.cjs:8)');
});
