// On a release that the conformance suite has not seen, a failure could be audiosim's. A known-good agent tells.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CaseResult } from '../../artifact/run.ts';
import { loadCheckedCases } from '../../call/load.ts';
import { attempt, configError } from '../../errors/errors.ts';
import { PACKAGE_ROOT, VERSION } from '../../files/package.ts';
import { isOlder, isTested, oldestTested, testedNear } from '../../files/tested-versions.ts';
import { writeWhole } from '../../files/write.ts';
import type { Case } from '../../scenario/case.ts';
import { cacheDir } from '../../tts-fake/cache.ts';
import { type Environment, environmentsOf, type Route } from './environments.ts';

/** Gives nothing once the run is interrupted. */
type MakeCall = (testCase: Case) => Promise<CaseResult | undefined>;

/** A package that is missing is the environment's fault, and the user's own call will say so. */
const LACKS_PACKAGE = / cannot import [\w.]+\. /;

/** By identity, why an environment is refused, or null. Only a pass is kept on disk. */
const verdicts = new Map<string, string | null>();

/** Throws if audiosim cannot drive the SDK of one of the cases' agents. */
export async function checkEnvironments(cases: readonly Case[], makeCall: MakeCall): Promise<void> {
  for (const environment of environmentsOf(cases)) {
    const { name, version } = environment;
    // The adapter refuses a release that is too old, as an error of each case.
    if (isTested(name, version) || isOlder(version, oldestTested(name))) continue;
    const identity = identityOf(environment);
    const cache = cacheDir();
    const passed = cache && join(cache, 'self-checks', identity);
    if (!verdicts.has(identity) && !(passed && existsSync(passed))) {
      const verdict = await verdictOn(environment, makeCall);
      if (verdict === undefined) continue;
      verdicts.set(identity, verdict);
      // Runs side by side may each check, and write the same.
      if (passed && !verdict) attempt(() => writeWhole(passed, `${name} ${version}\n`));
    }
    const refusal = verdicts.get(identity);
    if (refusal) throw configError(refusal);
  }
}

/** The folder's time changes whenever a package is installed or removed there. */
function identityOf({ name, version, folder, python, route }: Environment): string {
  const changedAt = attempt(() => statSync(folder).mtimeMs);
  const facts = [VERSION, process.version, name, version, folder, changedAt, python, route];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex');
}

/** Undefined when the call shows nothing either way. */
async function verdictOn(environment: Environment, makeCall: MakeCall): Promise<string | null | undefined> {
  const { name, version, route, install, overWire } = environment;
  const result = await callKnownGood(environment, route, makeCall);
  if (!result || LACKS_PACKAGE.test(result.error?.message ?? '')) return undefined;
  if (result.status === 'passed') return null;
  const other = route === 'entry' ? 'module' : 'entry';
  const otherResult = await callKnownGood(environment, other, makeCall);
  if (!otherResult) return undefined;
  const fromOutside = `${overWire} does not lean on the SDK's insides`;
  return [
    `audiosim cannot drive ${name} ${version} through agent.${route}. The fault is audiosim's, not the agent's: ` +
      'an agent that is known to be good failed a short call, so yours was not run.',
    `  ${symptomOf(result)}`,
    otherResult.status === 'passed'
      ? `agent.${other} still works on this release, and ${fromOutside}.`
      : `agent.${other} fails too. ${fromOutside}, so it should still work.`,
    `Or update audiosim, or run: ${install}${testedNear(name, version)}`,
  ].join('\n');
}

function symptomOf({ error, checks }: CaseResult): string {
  // An adapter's own refusal has the missing name in brackets, and then the same advice.
  if (error)
    return /^audiosim cannot drive \S+ \S+ \((.*)\)\. The fault/.exec(error.message)?.[1] ?? error.message;
  const { name, expected, actual } = checks.find(({ status }) => status === 'failed')!;
  return `${name}: expected ${expected}, got ${actual}`;
}

/** In a project of its own: files inside an installed package would not be loaded as a user's are. */
async function callKnownGood(environment: Environment, route: Route, makeCall: MakeCall) {
  const { python, folder } = environment;
  const dir = mkdtempSync(join(tmpdir(), 'audiosim-self-check-'));
  try {
    cpSync(join(PACKAGE_ROOT, 'self-check'), dir, { recursive: true });
    if (!python) symlinkSync(folder, join(dir, 'node_modules'), 'junction');
    const set = Object.entries({ [route]: environment.knownGood(route), ...(python && { python }) }).map(
      ([key, value]) => `agent.${key}=${JSON.stringify(value)}`,
    );
    return await makeCall(loadCheckedCases(['call.yaml'], { transport: 'loopback', cwd: dir, set })[0]!);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
