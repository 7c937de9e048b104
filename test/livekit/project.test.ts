import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIVEKIT_NODE_MODULE } from '../../src/cli/templates/livekit-node.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { folderWith } from '../support/cli.ts';
import { casesOf } from '../support/play.ts';
import { runAll } from './calls.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const NO_IMPORT = "import { livekitAgent } from 'audiosim/livekit'; export default livekitAgent(() => ({}));";
const scenario = {
  agent: { module: 'agent.sim.ts' },
  llm: { greeting: 'Hi.', otherwise: 'Yes.' },
  turns: [{ say: 'Hello' }],
};

test('the module that init writes works in a project outside the checkout, on both clocks', async () => {
  const dir = folderWith({ 'package.json': '{}', 'agent.sim.ts': LIVEKIT_NODE_MODULE });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const cases = casesOf({ ...scenario, first_speaker: 'agent' }, { dir });
  const outcomes = await Promise.all([runAll(cases), runAll(cases, { clock: 'wall' })]);
  const call = { status: 'passed', greeting: 'Hi.', turns: [{ heard: ['Hello'], reply: 'Yes.' }] };
  expect(outcomes.flat().map(({ result }) => result)).toMatchObject([call, call]);
  expect(LIVEKIT_NODE_MODULE.trimEnd().split('\n').length).toBeLessThanOrEqual(20);
});

test('a project without the SDK, or with an old one, is told what to install', async () => {
  const sdk = 'node_modules/@livekit/agents';
  const old = {
    [`${sdk}/package.json`]: '{"name":"@livekit/agents","version":"1.0.3"}',
    [`${sdk}/index.js`]: '',
  };
  const dirs = [{}, old].map((files) => folderWith({ 'agent.sim.ts': NO_IMPORT, ...files }));
  const outcomes = await runAll(dirs.flatMap((dir) => casesOf(scenario, { dir })));
  expect(outcomes.map(({ result }) => result.error)).toEqual([
    { class: 'config', message: expect.stringMatching(/needs @livekit\/agents in the project.*npm install/) },
    { class: 'config', message: expect.stringMatching(/the project has 1\.0\.3.*npm install/) },
  ]);
});
