import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { HANG_UP, logText, outcomesOf, probe, project, serve, suiteOf } from './rig.ts';

const server = await serve((request, response) => {
  const delayMs = request.url === '/slow' ? 60 : 0;
  response.write(request.url === '/zipped' ? gzipSync('unzipped') : request.url);
  setTimeout(() => response.end(), delayMs);
});
afterAll(server.close);

const DATES = `await context.sleep(1500); const date = new Date();
  return [date.toISOString(), date.getHours(), new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' }).format()];`;
const RANDOM = probe(
  'return [Math.random(), crypto.randomUUID(), randomUUID(), await early()];',
  "import { randomUUID } from 'node:crypto'; import { early } from 'kept';",
);

const dir = project({
  'node_modules/kept/package.json': { name: 'kept' },
  'node_modules/kept/index.js': `Math.random(); const wait = setTimeout, now = Date.now;
    exports.early = async () => { const from = now(); await new Promise((r) => wait(r, 5000)); return now() - from; };`,
  ...suiteOf(
    {
      'timers.ts': probe(
        `const seen = []; const note = (what) => seen.push(what + ' ' + elapsed());
        setTimeout(note, 250, 'timeout');
        clearTimeout(setTimeout(note, 10, 'cleared'));
        clearTimeout(+setTimeout(note, 10, 'cleared by id'));
        const refreshed = setTimeout(note, 100, 'refreshed').unref();
        setTimeout(() => refreshed.refresh(), 70);
        const interval = setInterval(note, 400, 'interval');
        AbortSignal.timeout(500).onabort = () => note('signal');
        wait(9000, 0, { signal: AbortSignal.timeout(600) }).catch((error) => note(error.name));
        promisify(setTimeout)(700).then(() => note('promisified'));
        await wait(900); clearInterval(interval);
        for await (const _ of every(30_000)) if (note('tick') && elapsed() > 60_000) break;
        return seen;`,
        "import { setTimeout as wait, setInterval as every } from 'timers/promises'; import { promisify } from 'node:util';",
      ),
      'monotonic.ts':
        probe(`const [a, b, from] = [process.hrtime.bigint(), process.hrtime.bigint(), performance.now()];
        await context.sleep(2000);
        return [b > a, performance.now() - from, Number(process.hrtime.bigint() - a)];`),
      'context.ts': probe(
        "const storage = new AsyncLocalStorage(); return new Promise((r) => storage.run('kept', () => setTimeout(() => r(storage.getStore()), 5)));",
        "import { AsyncLocalStorage } from 'node:async_hooks';",
      ),
      'dates.ts': probe(DATES),
      'random.ts': RANDOM,
      'random again.ts': RANDOM,
      'io.ts': probe(
        `setInterval(() => {}, 1); const order = [];
        await Promise.all(['/slow', '/fast'].map(async (path) => order.push(await (await fetch('${server.url}' + path)).text())));
        const viaHttp = (path) => new Promise((r) => get('${server.url}' + path, r));
        order.push(await text(await viaHttp('/slow')), await text((await viaHttp('/zipped')).pipe(createGunzip())));
        order.push((await readFile(new URL('package.json', import.meta.url), 'utf8')), (await import('./late.js')).late);
        await crypto.subtle.digest('SHA-256', new Uint8Array(1e6));
        return { order, at: elapsed() };`,
        "import { get } from 'node:http'; import { text } from 'node:stream/consumers'; import { readFile } from 'node:fs/promises'; import { createGunzip } from 'node:zlib';",
      ),
      'leaks.ts': probe(
        "setInterval(() => console.log('leaked'), 50); setTimeout(() => { throw new Error('late'); }, 5000);",
      ),
      'after leaks.ts': probe('await context.sleep(10_000);'),
      'output.ts': probe(
        `console.log('key', process.env.SOME_API_KEY); process.stderr.write('two '); process.stderr.write('writes\\n');
        writeSync(1, import.meta.filename + '\\n');
        return Object.keys(process.env).filter((name) => name.startsWith('LIVEKIT_'));`,
        "import { writeSync } from 'node:fs';",
      ),
    },
    { ...HANG_UP, now: '2031-06-12T09:00:00Z', timezone: 'Asia/Tokyo' },
    { output: { required_env: ['LIVEKIT_URL'] } },
  ),
  'late.ts': "export const late: string = 'imported';",
});

let outcomes: Awaited<ReturnType<typeof outcomesOf>>;
const stateOf = (label: string) => outcomes[label]!.result.error ?? outcomes[label]!.result.state;

beforeAll(async () => {
  vi.stubEnv('TZ', 'America/Lima');
  vi.stubEnv('SOME_API_KEY', 'sk-0123456789');
  vi.stubEnv('LIVEKIT_URL', 'ws://127.0.0.1:1');
  vi.stubEnv('LIVEKIT_API_SECRET', 'not for the agent');
  outcomes = await outcomesOf(dir);
});

test("every kind of timer fires at its time on the call's clock", () => {
  expect(stateOf('timers')).toEqual([
    'refreshed 170',
    'timeout 250',
    'interval 400',
    'signal 500',
    'AbortError 600',
    'promisified 700',
    'interval 800',
    'tick 30900',
    'tick 60900',
  ]);
});

test('the monotonic clocks follow the call, and hrtime never repeats', () => {
  expect(stateOf('monotonic')).toEqual([true, 2000, 2e9]);
});

test('a timer keeps its AsyncLocalStorage context', () => {
  expect(stateOf('context')).toBe('kept');
});

test("dates are the scenario's, in its time zone and not the machine's", () => {
  expect(stateOf('dates')).toEqual(['2031-06-12T09:00:01.500Z', 18, '18:00:01']);
});

test('timers that a package captured in one case work in the next', () => {
  expect([stateOf('random'), stateOf('random again')]).toMatchObject([{ 3: 5000 }, { 3: 5000 }]);
});

test('random values differ between cases, and a case alone draws what it drew in the suite', async () => {
  const [number, uuid] = stateOf('random again') as [number, string];
  expect(uuid).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
  expect(stateOf('random')).not.toContain(number);
  const alone = await outcomesOf(dir, { filter: 'random again' });
  expect(alone['random again']!.result).toEqual(outcomes['random again']!.result);
});

test('HTTP, files, imports, compression and hashing take no time, and responses keep their order', () => {
  expect(stateOf('io')).toEqual({
    order: ['/slow', '/fast', '/slow', 'unzipped', '{"type":"module"}', 'imported'],
    at: 0,
  });
});

test('timers that an agent leaks die with its call', () => {
  expect(outcomes['after leaks']).toMatchObject({ result: { error: null }, logs: [] });
});

test('output is logged by line, without secrets or absolute paths', () => {
  expect(logText(outcomes.output!)).toBe('key [SOME_API_KEY]\ntwo writes\noutput.ts');
});

test("LiveKit's variables are hidden unless the scenario requires them", () => {
  expect(stateOf('output')).toEqual(['LIVEKIT_URL']);
});

test("on the wall clock the date is still the scenario's, but time is real", async () => {
  const from = performance.now();
  const { dates } = await outcomesOf(dir, { clock: 'wall', filter: 'dates' });
  expect(dates!.result.state).toMatchObject({ 0: expect.stringMatching(/^2031-06-12T09:00:/), 1: 18 });
  expect(performance.now() - from).toBeGreaterThan(1500);
});
