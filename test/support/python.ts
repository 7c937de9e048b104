import { join } from 'node:path';
import { beforeEach } from 'vitest';
import { parse } from 'yaml';
import { type CaseOptions, runCase } from '../../src/call/run-case.ts';
import { folderWith } from './cli.ts';
import { needs } from './needs.ts';
import { casesOf } from './play.ts';

/** An interpreter with the packages in test/python/requirements.txt. */
export const PYTHON = process.env.AUDIOSIM_TEST_PYTHON ?? '';

/** Skips every test of the file when there is no such interpreter. */
export function needsPython(): void {
  beforeEach((context) => needs(context, 'a Python in AUDIOSIM_TEST_PYTHON', PYTHON !== ''));
}

type Options = CaseOptions & { seed?: number; python?: string };

/** A project whose `agent_sim.py` is `source`. */
export function pythonProject(source: string, files: Record<string, string> = {}) {
  const dir = folderWith({ 'agent_sim.py': source, 'package.json': '{}', ...files });
  return {
    dir,
    play: (scenario: string | object, options?: Options) =>
      playModule(join(dir, 'agent_sim.py'), scenario, { dir, ...options }),
  };
}

/** Makes one call to a Python module from this process. The caller speaks first unless the scenario says otherwise. */
export async function playModule(
  module: string,
  scenario: string | object,
  options: Options & { dir?: string } = {},
) {
  const written = (typeof scenario === 'string' ? parse(scenario) : scenario) as object;
  const whole = { first_speaker: 'caller', agent: { module, python: options.python ?? PYTHON }, ...written };
  const { result, logs } = await runCase(casesOf(whole, options)[0]!, options);
  const failed = result.checks.filter((check) => check.status === 'failed');
  return { ...result, logs, log: logs.map((line) => line.text).join('\n'), failed };
}

/** A module on no framework: `body` is an async function's, and what it returns is the call's state. */
export function plainAgent(body: string, top = ''): string {
  return `import asyncio, os, sys, time
import audiosim
from audiosim._host.definition import AgentDefinition
${top}
async def work():
${body.replace(/^\n/, '').replace(/^/gm, '    ')}

class Running:
    def __init__(self, call):
        self.task = call.launch(work())
    def on_packet(self, packet):
        pass
    async def stop(self):
        return await self.task

async def start(call):
    return Running(call)

agent = AgentDefinition(start)
`;
}
