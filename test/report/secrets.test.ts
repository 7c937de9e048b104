import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretsInEnvironment, withoutSecrets } from '../../src/files/secrets.ts';
import { REPORTERS } from '../../src/report/table.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { pathToFileURL } from 'node:url';

const NAMES = ['OPENAI_API_KEY', 'PEM_KEY', 'API_KEYS', 'API_KEY2', 'MY_SECRETS', 'DB_PASSWORD'];
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

const line = (alphabet: string, minLength: number, maxLength: number) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet.split('')), minLength, maxLength, size: 'max' }));
const SHAPES = [
  line(BASE64, 8, 12),
  line(BASE64, 150, 200),
  line('abcdefghijklmnopqrstuvwxyz', 161, 190),
  line(`${BASE64}"\\<>&%$ `, 20, 400),
  fc.array(line(BASE64, 2, 64), { minLength: 4, maxLength: 8 }).map((lines) => lines.join('\n')),
  fc.array(line(BASE64, 64, 64), { minLength: 70, maxLength: 70 }).map((lines) => lines.join('\r\n')),
].map((shape) => shape.map((value) => `s${value}`));

/** Shows its secret in a log, its state, a tool's arguments and result, a reply and an error. */
const LEAKY = `import { defineAgent } from '${pathToFileURL(join(PACKAGE_ROOT, 'dist/index.js')).href}';
export default defineAgent(({ line, stt, tts, tools, emit, userdata }) => {
  const secret = process.env[userdata.name];
  console.log(secret);
  console.error('x'.repeat(3990) + secret, { secret });
  const ears = stt.open(async ({ kind, text }) => {
    if (kind !== 'final') return;
    emit({ event: 'turn_committed', transcript: text, reason: 'silence' });
    await tools.call({ name: 'log_in', arguments: { padding: 'x'.repeat(125), secret } }, () => ({ secret }));
    emit({ event: 'error', message: secret, source: 'llm', recoverable: true });
    if (userdata.throws) throw new Error('refused ' + userdata.throws.map((name) => process.env[name]));
    const reply = secret.length < 13 ? 'It is ' + secret : 'Okay';
    line.send({ kind: 'audio', pcm: (await tts.say(reply)).pcm, rateHz: 16000 });
  });
  line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm, packet.rateHz));
  return { observes: ['transcripts', 'commits', 'tools'], state: () => ({ key: secret, [secret]: 1 }) };
});`;

test('no report holds eight characters of any secret', async () => {
  const [values] = fc.sample(fc.tuple(...SHAPES), { seed: 1, numRuns: 1 });
  const env = Object.fromEntries(NAMES.map((name, index) => [name, values![index]!]));
  const suite = {
    agent: { module: 'leaky.sim.mjs' },
    scenarios: [
      { label: 'shows', matrix: { 'userdata.name': NAMES } },
      { label: 'throws', userdata: { name: NAMES[0], throws: NAMES } },
    ],
    turns: [
      {
        say: 'Hello',
        expect: { tools: [{ name: 'log_in', args: { secret: 'x' } }], reply: { contains: 'no' } },
      },
    ],
    expect: { state: { key: 'x' } },
  };
  const cwd = folderWith({ 'leaky.sim.mjs': LEAKY, 'a.json': JSON.stringify(suite) });
  const files = [...REPORTERS.keys()];
  const { stdout, stderr } = await audiosim(
    [
      'run',
      'a.json',
      '--frames',
      'frames',
      ...files.flatMap((name) => ['--reporter', `${name}=${name}`]),
      ...NAMES.flatMap((name) => ['--set', `userdata.${name}=${JSON.stringify(env[name])}`]),
    ],
    { cwd, env: { ...env, GITHUB_STEP_SUMMARY: '' } },
  );
  const outputs = [
    stdout,
    stderr,
    ...[...files, 'frames'].map((name) => readFileSync(join(cwd, name), 'utf8')),
  ];
  for (const name of NAMES) expect(readFileSync(join(cwd, 'terminal'), 'utf8')).toContain(`[${name}]`);

  const runs = new Set(
    values!.flatMap((value) => Array.from({ length: value.length - 7 }, (_, at) => value.slice(at, at + 8))),
  );
  const leaks = outputs.flatMap((text) => {
    const found: string[] = [];
    for (let at = 0; at < text.length; at++)
      if (runs.has(text.slice(at, at + 8))) found.push(text.slice(Math.max(0, at - 40), at + 20));
    return found.slice(0, 1);
  });
  expect(leaks).toEqual([]);
}, 60_000);

test('a name that only happens to hold KEY, TOKEN or AUTH is no secret', () => {
  const names = [
    'GIT_AUTHOR_NAME',
    'STT_KEYTERMS',
    'TOKENIZERS_MODE',
    'AUTHORIZATION',
    'KEYPAD_SECRET',
    'apiKeyProd',
  ];
  const found = secretsInEnvironment(Object.fromEntries(names.map((name) => [name, 'Jane Doe 1'])));
  expect(found.map(({ name }) => name)).toEqual(['AUTHORIZATION', 'KEYPAD_SECRET', 'apiKeyProd']);
});

test.each([
  ['key sk-Zq81LmN… was refused', 'key [A_KEY]… was refused'],
  ['heard zq81lmnp0x', 'heard [A_KEY]'],
  ['my production account', 'my production account'],
  ['no route to 10.0.0.17:5432', 'no route to 10.0.0.17:5432'],
  ['wrong password hunter2hunter2', 'wrong password [DB]'],
])('a piece of a secret is taken out, and a word or a host in one is not: %s', (text, shown) => {
  const env = { A_KEY: 'sk-Zq81LmNp0x-production', DB: 'postgres://app:hunter2hunter2@10.0.0.17:5432/shop' };
  expect(withoutSecrets(text, secretsInEnvironment(env))).toBe(shown);
});
