import type { AgentPlan } from '../contracts/plan.ts';
import type { Selection } from '../scenario/load.ts';
import { type Path, valueAt } from '../scenario/merge.ts';
import type { Problem } from '../scenario/problem.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import { DEFAULT_TRANSPORT } from '../transports/default.ts';
import { transportsUsing } from '../transports/table.ts';

const REMOTE_KEYS = ['name', 'url', 'command'] as const;

/** An agent that was named, where another would take the call and pass in its place. */
export function passedOver(
  scenario: Scenario,
  answering: AgentPlan,
  { transport, isTransportAssumed, agent: inline }: Selection & { readonly agent?: unknown },
): Problem[] {
  if (inline && answering.kind !== 'inline') {
    const message = `is called on ${transport} in place of the inline agent: leave out the option agent, or use loopback`;
    return [{ path: ['agent'], message }];
  }
  if (answering.kind !== 'builtin') return [];
  if (scenario.agent.entry !== undefined)
    return [{ path: ['agent', 'entry'], message: 'is not a file that audiosim can run: use agent.module' }];
  if (transport === DEFAULT_TRANSPORT && !isTransportAssumed) return [];
  return reachedElsewhere(scenario, transport)
    .slice(0, 1)
    .map(({ path, transports }) => ({
      path,
      message:
        `is not used on ${transport}, so the built-in agent would take the call. Add --transport ${transports.join(' or ')}, ` +
        `or --transport ${DEFAULT_TRANSPORT} if that is meant`,
    }));
}

function reachedElsewhere(
  { agent, transports = {} }: Scenario,
  here: string,
): { path: Path; transports: string[] }[] {
  const direct = REMOTE_KEYS.filter((key) => agent[key] !== undefined).map((key) => ({
    path: ['agent', key],
    transports: transportsUsing(key),
  }));
  const overridden = Object.keys(transports)
    .filter((name) => name !== here)
    .filter((name) =>
      [...REMOTE_KEYS, 'module', 'entry'].some((key) => valueAt(transports, [name, 'agent', key])),
    )
    .map((name) => ({ path: ['transports', name, 'agent'], transports: [name] }));
  return [...direct, ...overridden];
}
