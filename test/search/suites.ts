import { loadCheckedCases } from '../../src/call/load.ts';
import { Calls } from '../../src/search/calls.ts';
import type { Load } from '../../src/search/load.ts';
import { folderWith } from '../support/cli.ts';

/** Loads this suite as a command would. */
export function loaderOf(suite: object): Load {
  const cwd = folderWith({ 'suite.json': JSON.stringify(suite) });
  return (set) => loadCheckedCases(['suite.json'], { transport: 'loopback', cwd, set });
}

export async function statusesOf(path: string, cwd: string, set: string[] = []): Promise<string[]> {
  const results = await new Calls().all(loadCheckedCases([path], { transport: 'loopback', cwd, set }));
  return results.map(({ status }) => status);
}

export function pausing(ms: number) {
  return { label: `pauses ${ms} ms`, turns: [{ say: `One [pause ${ms}ms] nine` }] };
}

/** An agent that takes an order, with this rule's words. */
export function tickets(rule: object, more: object = {}) {
  const call = { name: 'reserve', args: { count: '{count}' } };
  return {
    llm: { rules: [{ when: '{count:number} tickets', call, ...rule }] },
    tools: { reserve: { returns: {} } },
    turns: [{ say: 'Fifteen tickets' }],
    ...more,
  };
}
