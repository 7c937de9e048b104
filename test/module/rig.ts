import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import type { CaseOutcome } from '../../src/call/run-case.ts';
import { type RunOptions, runCases } from '../../src/suite/run-cases.ts';

/** A folder with these files, removed after the tests of the file. Objects are written as JSON. */
export function project(files: Record<string, string | object>): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'audiosim-')));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries({ 'package.json': { type: 'module' }, ...files })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return dir;
}

/** Runs `suite.json`. Outcomes are keyed by label. */
export async function outcomesOf(
  dir: string,
  options: RunOptions & { set?: string[]; filter?: string } = {},
) {
  const cases = loadCheckedCases(['suite.json'], { transport: 'loopback', cwd: dir, ...options });
  const outcomes: Record<string, CaseOutcome> = {};
  for await (const outcome of runCases(cases, options)) outcomes[outcome.result.label] = outcome;
  return outcomes;
}

/** A module that runs `body` as it starts, and gives what that returns as its state. */
export function probe(body: string, imports = ''): string {
  return `import { defineAgent } from 'audiosim';${imports}
export default defineAgent(async (context) => {
  const elapsed = () => context.clock.now() / 16;
  const state = await (async () => { ${body} })();
  return { state: () => state };
});`;
}

/** A module that runs `body` for each final transcript, then says what it returns. */
export function replier(body: string, imports = ''): string {
  return `import { defineAgent } from 'audiosim';${imports}
export default defineAgent((context) => {
  const { line, stt, tts, emit } = context;
  const ears = stt.open(async ({ kind, text }) => {
    if (kind !== 'final') return;
    emit({ event: 'turn_committed', transcript: text, reason: 'silence' });
    emit({ event: 'agent_state_changed', to_state: 'thinking' });
    const reply = await (async function think() { ${body} })();
    line.send({ kind: 'audio', pcm: (await tts.say(reply ?? 'Okay')).pcm, rateHz: 16000 });
    emit({ event: 'agent_state_changed', to_state: 'listening' });
  });
  line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm, packet.rateHz));
  emit({ event: 'agent_state_changed', to_state: 'listening' });
});`;
}

/** A suite with a case for each module, labelled with its name less the extension. */
export function suiteOf(
  modules: Record<string, string>,
  settings: object = {},
  own: Record<string, object> = {},
) {
  const scenarios = Object.keys(modules).map((file) => {
    const label = file.replace(/\.\w+$/, '');
    return { label, agent: { module: file }, ...own[label] };
  });
  const shared = { first_speaker: 'caller', timeout: '3s', turns: [{ say: 'Hello' }] };
  return { ...modules, 'suite.json': { ...shared, ...settings, scenarios } };
}

/** For a probe: the call is over as soon as the agent has started. */
export const HANG_UP = { turns: [{ hangup: true }] };

export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export function logText({ logs }: CaseOutcome): string {
  return logs.map(({ text }) => text).join('\n');
}

/** The same modules as `.cjs` files, which spare each new worker the start of the compiler. */
export function uncompiled(modules: Record<string, string>): Record<string, string> {
  const rewrite = (source: string) =>
    source
      .replace(/import (\{.*?\}) from ('.*?')/g, 'const $1 = require($2)')
      .replace('export default', 'module.exports =')
      .replaceAll('import.meta.dirname', '__dirname');
  return Object.fromEntries(Object.entries(modules).map(([name, source]) => [name, rewrite(source)]));
}
