// Turns the probes into one scenario file for a release, and its results into verdicts.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { isOlder } from '../../dist/files/tested-versions.js';
import { agentFile } from './environments.js';
import { ON_MODULES, PLAIN, PROBES } from './probes.js';

const ROUTES = ['module', 'entry'];
/** Where a key's path passes through a list or a mapping of names, the item that is meant. */
const FIRST_ITEMS = [
  [/^turns\./, 'turns.0.'],
  [/^llm\.rules\./, 'llm.rules.0.'],
  ['*', 'reserve'],
];

function scenarioOf({ key, base = {}, options }, value, { sdk, route, modelUrl }) {
  const scenario = structuredClone({ ...PLAIN, ...base, agent: { [route]: agentFile(sdk, route) } });
  for (const name of ['endpointing', 'llm'])
    if (typeof base[name] === 'object') scenario[name] = { ...PLAIN[name], ...scenario[name] };
  if (options) {
    const told = { ...options, ...(options.llm && { llm: modelUrl }) };
    if (route === 'entry') scenario.agent.metadata = told;
    else scenario.userdata = told;
  }
  const path = FIRST_ITEMS.reduce((text, [from, to]) => text.replace(from, to), key).split('.');
  const last = path.pop();
  if (value === undefined) delete path.reduce((holder, name) => holder?.[name], scenario)?.[last];
  else path.reduce((holder, name) => (holder[name] ??= {}), scenario)[last] = value;
  return scenario;
}

/** The calls to make, each once, and the trials that read them. */
export function planFor(sdk, version, { modelUrl, keys }) {
  const calls = new Map();
  const labelOf = (scenario) => {
    const text = JSON.stringify(scenario);
    if (!calls.has(text)) calls.set(text, { label: `call ${calls.size + 1}`, ...scenario });
    return calls.get(text).label;
  };
  const trials = ROUTES.flatMap((route) => {
    const adapter = `${sdk} ${route}`;
    const isBefore = (releases = {}) =>
      Object.entries(releases).some(([name, first]) => adapter.startsWith(name) && isOlder(version, first));
    const call = (probe, value) => labelOf(scenarioOf(probe, value, { sdk, route, modelUrl }));
    const probes = PROBES.filter(({ key }) => route === 'entry' || ON_MODULES.has(key));
    return probes
      .filter(({ key, only, unseen }) => keys.test(key) && (only?.test(adapter) ?? true) && !isBefore(unseen))
      .map((probe) => ({
        name: `${route}  ${probe.key}: ${JSON.stringify(probe.value)}`,
        probe,
        stated: call({ ...probe, base: { ...probe.base, ...probe.along } }, probe.value),
        control: isBefore(probe.since) ? undefined : call(probe, probe.control),
      }));
  });
  const selfCheck = parse(readFileSync(new URL('../../self-check/call.yaml', import.meta.url), 'utf8'));
  const knownGood = ROUTES.map((route) =>
    labelOf({ ...selfCheck, agent: { [route]: agentFile(sdk, route, 'self-check') } }),
  );
  // A request to the model may leave a socket open, and the next call then waits for a new process.
  const scenarios = [...calls.values()].sort((a, b) => Number(a.llm === 'own') - Number(b.llm === 'own'));
  return { scenarios, trials, knownGood };
}

/** What is wrong with a trial, if anything. `callOf` gives a call's result, with its `log`. */
export function faultOf({ probe: { key, shows }, stated, control }, callOf) {
  const call = callOf(stated);
  if (control === undefined) {
    const remarks = [
      call.error?.class === 'config' && call.error.message,
      ...(call.warnings ?? []),
      ...(call.replaced ?? []).map(({ what }) => what),
    ];
    return remarks.some((text) => text && text.includes(key))
      ? undefined
      : `${stated} should say that the key is not honoured`;
  }
  const other = callOf(control);
  const errored = [call, other].find(({ error }) => error);
  if (errored) return `${errored.label} ended in an error: ${errored.error.message}`;
  if (!shows(call, other)) return `has no effect in ${stated}`;
  return shows(other, other) ? `${control} shows the effect without the key` : undefined;
}
