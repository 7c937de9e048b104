import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, vi } from 'vitest';
import { parse } from 'yaml';
import { runCase } from '../../src/call/run-case.ts';
import { casesOf } from '../support/play.ts';

export const AGENTS = fileURLToPath(new URL('agents', import.meta.url));
export const BOX_OFFICE = parse(readFileSync(join(AGENTS, 'box-office.yaml'), 'utf8')) as {
  turns: object[];
  llm: object;
};
export const OWN = { stt: 'own', llm: 'own', tts: 'own' };

/** With these, no test agent can look up a host, or has a real key or server. */
export const OFFLINE = {
  PYTHONPATH: [join(AGENTS, 'offline'), process.env.PYTHONPATH].filter(Boolean).join(delimiter),
  PYTHONDONTWRITEBYTECODE: '1',
  NODE_OPTIONS: `--import=${pathToFileURL(join(AGENTS, 'offline/preload.js')).href}`,
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) =>
        /^(LIVEKIT_(URL|API|INFERENCE)|OPENAI_|DEEPGRAM_|CARTESIA_|ELEVEN|ANTHROPIC_|GOOGLE_|GEMINI_|TWILIO_)|_proxy$/i.test(
          name,
        ),
      )
      .map((name) => [name, undefined]),
  ),
};

export function phone(fault?: string) {
  const command = [process.execPath, join(AGENTS, 'phone.js'), '{port}', ...(fault ? [fault] : [])];
  return { command, url: 'ws://127.0.0.1:{port}' };
}

/** Makes one call from this process. */
export async function call(transport: string, scenario: object, env: Record<string, string> = {}) {
  for (const [name, value] of Object.entries({ ...OFFLINE, ...env })) vi.stubEnv(name, value);
  const { result, logs } = await runCase(casesOf(scenario, { transport, dir: AGENTS })[0]!);
  const events = (name: string) => result.session_events.filter(({ event }) => event === name);
  return { ...result, events, log: logs.map(({ text }) => text).join('\n') };
}

/** The whole of box-office.yaml, held to what every unmodified agent must do with it. */
export async function expectBoxOffice(transport: string, agent: object, env?: Record<string, string>) {
  const result = await call(transport, { ...BOX_OFFICE, agent }, env);
  const [order, split, bargeIn] = result.turns;
  expect(result.error, result.log).toBeNull();
  expect(result.checks.filter(({ status }) => status !== 'passed')).toEqual([]);
  expect(order!.transcribed.join(' ')).toBe('I need fifty tickets');
  expect(order).toMatchObject({
    heard: ['I need fifty tickets'],
    tool_calls: [{ name: 'reserve', arguments: { count: 50 }, result: { seats: 50, paid: false } }],
  });
  expect(split!.heard).toEqual(['My name is Robert', 'read me the terms']);
  expect(split!.reply).toContain('the very end');
  expect(split!.reply_played).not.toContain('the very end');
  expect(bargeIn!.heard).toEqual(['Please stop reading that now']);
  return result;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may be there to reap an orphan.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
