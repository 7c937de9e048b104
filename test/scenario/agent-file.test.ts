import { expect, test } from 'vitest';
import { agentKeyOf } from '../../src/scenario/agent-file.ts';
import { folderWith } from '../support/cli.ts';

test.for([
  ['entry', 'agent.py', 'from livekit.agents import AgentServer\nserver = AgentServer()'],
  ['entry', 'bot.py', '# Tested with audiosim.\nasync def bot(runner_args): ...'],
  [
    'entry',
    'main.ts',
    "import { defineAgent, voice } from '@livekit/agents';\nexport default defineAgent({});",
  ],
  ['module', 'sim.py', 'import audiosim\nfrom pipecat.pipeline.runner import PipelineRunner'],
  ['module', 'sim.ts', "import { defineAgent } from 'audiosim';\nimport { voice } from '@livekit/agents';"],
  ['module', 'passes-on.ts', "export { default } from './desk.sim.ts';"],
] as const)('the source shows an %s in %s', ([key, name, source]) => {
  expect(agentKeyOf(name, folderWith({ [name]: source }))).toBe(key);
});
