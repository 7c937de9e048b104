import { resolve } from 'node:path';
import { builtinAgent } from '../agents/builtin/agent.ts';
import type { HostedAgent } from '../contracts/agent.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';

/** The agent that runs in this process: the scenario's module, or else the built-in one. */
export async function localAgent({ agent }: Scenario, dir: string): Promise<HostedAgent> {
  if (agent.module === undefined) return builtinAgent;
  if (agent.module.endsWith('.py')) {
    const { pythonAgent } = await import('../agents/python/python-agent.ts');
    return pythonAgent(resolve(dir, agent.module));
  }
  const { moduleAgent } = await import('../agents/module/module-agent.ts');
  return moduleAgent(resolve(dir, agent.module));
}
