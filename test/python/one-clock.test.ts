import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { needsPython, plainAgent, pythonProject } from '../support/python.ts';

needsPython();

const CALL = { turns: [{ say: 'Hello' }, { say: 'Goodbye' }] };

async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test('sleeps take their virtual time, on the loop or in a thread, and other work takes none', async () => {
  const { play } = pythonProject(
    plainAgent(
      `
async def took(work):
    before = time.monotonic()
    await work
    return round(time.monotonic() - before, 3)
return await asyncio.gather(
    took(asyncio.sleep(60)),
    took(asyncio.to_thread(time.sleep, 2.5)),
    took(asyncio.to_thread(time.sleep, 1)),
    took(asyncio.to_thread(sum, range(1_000_000))),
    took((await asyncio.create_subprocess_exec("sleep", "0.1")).wait()),
    took(asyncio.to_thread(subprocess.run, ["sleep", "0.1"], timeout=20)),
)`,
      'import subprocess',
    ),
  );
  expect((await play(CALL)).state).toEqual([60, 2.5, 1, 0, 0, 0]);
});

test("dates are the scenario's, in its time zone", async () => {
  const { play } = pythonProject(
    plainAgent(
      `
await asyncio.sleep(2)
return [datetime.now(), datetime.now(timezone.utc), date.today(), time.strftime("%H:%M"), time.time()]`,
      'from datetime import date, datetime, timezone',
    ),
  );
  const { state } = await play({ ...CALL, now: '2026-06-16T02:30:00Z', timezone: 'America/New_York' });
  const epochS = Date.parse('2026-06-16T02:30:02Z') / 1000;
  expect(state).toEqual(['2026-06-15T22:30:02', '2026-06-16T02:30:02+00:00', '2026-06-15', '22:30', epochS]);
});

test('random numbers and UUIDs follow the seed', async () => {
  const { play } = pythonProject(plainAgent('return [random.random(), uuid.uuid4()]', 'import random, uuid'));
  const draw = async (seed: number) => (await play(CALL, { seed })).state as unknown[];
  const [first, other, again] = [await draw(1), await draw(2), await draw(1)];
  expect(again).toEqual(first);
  expect(other.filter((value) => first.includes(value))).toEqual([]);
});

test('one interpreter serves two calls, and nothing of the first reaches the second', async () => {
  const { dir, play } = pythonProject(
    plainAgent(
      `
shop.store.orders.append("one")
seen = [os.getpid(), list(shop.store.orders), os.environ.get("LEFT_BEHIND")]
os.environ["LEFT_BEHIND"] = "yes"
asyncio.ensure_future(asyncio.sleep(1e6))
return seen`,
      'import shop.store',
    ),
    { 'shop/store.py': 'orders = []\n' },
  );
  const [first, second] = [await play(CALL), await play(CALL)];
  expect(first.state).toEqual([expect.any(Number), ['one'], null]);
  expect(second.state).toEqual(first.state);
  expect(second.inputs.map((input) => input.path)).toEqual(['agent_sim.py', 'shop/store.py']);
  const files = [dir, join(PACKAGE_ROOT, 'python')].flatMap((folder) =>
    readdirSync(folder, { recursive: true }),
  );
  expect(files.filter((file) => file.includes('__pycache__'))).toEqual([]);
});

test('a thread that a call leaves running costs the interpreter, not the next call', async () => {
  const { play } = pythonProject(
    plainAgent(
      'threading.Thread(target=lambda: threading.Event().wait(), daemon=True).start()\nreturn os.getpid()',
      'import threading',
    ),
  );
  expect((await play(CALL)).state).not.toBe((await play(CALL)).state);
});

test('prints land under their turn, cannot corrupt the pipe, and hide secrets that the agent loaded', async () => {
  const { play } = pythonProject(
    plainAgent(`
os.environ["SHOP_API_KEY"] = "sk-loaded-from-a-file"
os.write(1, b'{"kind":"step"\\xff\\n')
await asyncio.sleep(0.3)
print("the key is", os.environ["SHOP_API_KEY"])
os.environ["PEM_KEYS"] = "MIIEvQIBADANBgkq\\nhkiG9w0BAQEFAASC\\nQw=="
for part in os.environ["PEM_KEYS"].splitlines(): print(part)
return os.environ["SHOP_API_KEY"]`),
  );
  const { logs, state, error } = await play(CALL);
  expect(error).toBeNull();
  expect(logs).toContainEqual({ turn: 1, text: 'the key is [SHOP_API_KEY]' });
  expect(logs.filter(({ text }) => text === '[PEM_KEYS]')).toHaveLength(3);
  expect(state).toBe('[SHOP_API_KEY]');
});

test('HTTP and a plain socket take no virtual time, and end in the order they began', async () => {
  const http = await portOf(
    createHttpServer((request, response) => {
      response.write('a');
      setTimeout(() => response.end('b'), request.url === '/slow' ? 150 : 20);
    }),
  );
  const echo = await portOf(
    createServer((socket) => socket.on('data', (data) => setTimeout(() => socket.end(data), 100))),
  );
  const { play } = pythonProject(
    plainAgent(
      `
start, ended = time.monotonic(), []
async def with_aiohttp():
    async with aiohttp.ClientSession() as session, session.get("http://127.0.0.1:${http}/slow") as response:
        ended.append("aiohttp " + await response.text())
async def with_httpx():
    async with httpx2.AsyncClient(trust_env=False) as client:
        ended.append("httpx " + (await client.get("http://127.0.0.1:${http}/fast")).text)
await asyncio.gather(with_aiohttp(), with_httpx())
reader, writer = await asyncio.open_connection("127.0.0.1", ${echo})
writer.write(b"ping\\n")
return [*ended, (await reader.readline()).decode(), time.monotonic() - start]`,
      'import aiohttp, httpx2',
    ),
  );
  expect((await play(CALL)).state).toEqual(['aiohttp ab', 'httpx ab', 'ping\n', 0]);
});

test('time.sleep on the loop takes its time from every task, and the log names the line', async () => {
  const { play } = pythonProject(
    plainAgent(`
start, other = time.monotonic(), asyncio.ensure_future(asyncio.sleep(0.1))
time.sleep(2)
await other
return time.monotonic() - start`),
  );
  const { state, log } = await play(CALL);
  expect(state).toBeCloseTo(2.1, 3);
  expect(log).toContain('agent_sim.py:7  time.sleep blocks the event loop');
});
