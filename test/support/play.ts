import { parse } from 'yaml';
import { checkedCasesFrom } from '../../src/call/load.ts';
import { type CaseOptions, runCase } from '../../src/call/run-case.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';

type Options = CaseOptions & { dir?: string; set?: string[]; seed?: number; transport?: string };

export function casesOf(scenario: string | object, options: Options = {}) {
  return checkedCasesFrom(typeof scenario === 'string' ? parse(scenario) : scenario, {
    transport: 'loopback',
    dir: PACKAGE_ROOT,
    ...options,
  });
}

/** Makes one whole call in this process. Paths are relative to the checkout, or to `dir`. */
export async function play(scenario: string | object, options: Options = {}) {
  return (await runCase(casesOf(scenario, options)[0]!, options)).result;
}
