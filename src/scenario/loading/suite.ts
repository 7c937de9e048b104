import { isAbsolute, resolve } from 'node:path';
import { configError } from '../../errors/errors.ts';
import { portablePath } from '../../files/paths.ts';
import { type Secret, withoutSecrets } from '../../files/secrets.ts';
import type { Case } from '../case.ts';
import { fileKeys, mapFiles } from '../file-keys.ts';
import { applyOverrides, isMapping, type Mapping, type Path, valueAt } from '../merge.ts';
import { nearest } from '../schema/values.ts';
import { sentText } from '../speech.ts';
import type { Source } from './document.ts';
import { type Combination, combinations } from './matrix.ts';
import { bytesOf, type Room } from './room.ts';
import { applySettings, type Setting } from './settings.ts';

/** A case that has not been checked yet, and the way back to where each of its keys was written. */
export interface Draft {
  testCase: Case;
  /** The scenario before `--set`, which is meant for the cases that run and need not suit the others. */
  readonly beforeSet: Mapping;
  /** Why a `--set` has no place in this case. */
  readonly misfit: string | undefined;
  /** What is doubtful in the text of this scenario, or of its suite. */
  readonly warnings: readonly string[];
  place(path: Path, part?: 'key' | 'value'): string;
}

export interface SuiteContext extends Pick<Case, 'transport' | 'root' | 'dir' | 'file'> {
  readonly defaultName: string;
  readonly cwd: string;
  readonly set: readonly Setting[];
  readonly seed: number | undefined;
  readonly room: Room;
  readonly secrets: readonly Secret[];
}

const MAX_WARNINGS = 20;

/** One draft for each scenario of the file and each combination of its matrix. */
export function draftCases(source: Source, context: SuiteContext): Draft[] {
  // All are counted before any is made, so that too many are refused at once.
  return countScenarios(source, context).flatMap((draft) => draft());
}

function countScenarios(source: Source, context: SuiteContext): (() => Draft[])[] {
  // An `id` is LiveKit Cloud's name for a suite or a scenario that it has stored.
  const { name: given, scenarios, id: _stored, ...shared } = topLevel(source);
  const name = given ?? context.defaultName;
  if (typeof name !== 'string')
    throw configError(`${source.place(['name'])}  name must be text: put it in double quotes`);
  const warningsUnder = new Map<unknown, string[]>();
  for (const { path, text } of source.warnings ?? []) {
    const index = path[0] === 'scenarios' ? path[1] : undefined;
    const texts = warningsUnder.get(index) ?? [];
    if (texts.length < MAX_WARNINGS) warningsUnder.set(index, [...texts, text]);
  }
  const ofSuite = warningsUnder.get(undefined) ?? [];
  const { matrix: _, ...settings } = shared;
  const suite = { name, source, context, shared, sharedBytes: bytesOf(settings) };
  if (scenarios === undefined)
    return [countScenario({}, { ...suite, shared: { label: name, ...shared }, at: [], warnings: ofSuite })];
  if (!Array.isArray(scenarios) || scenarios.length === 0) {
    throw configError(
      `${source.place(['scenarios'])}  scenarios must be a list: start each one with "- label: …"`,
    );
  }
  return scenarios.map((own: unknown, index) => {
    const at = ['scenarios', index];
    if (!isMapping(own))
      throw configError(`${source.place(at)}  a scenario must be a mapping with label and turns`);
    if ('name' in own)
      throw configError(
        `${source.place([...at, 'name'], 'key')}  a scenario's name is its label: write label`,
      );
    const warnings = [...ofSuite, ...(warningsUnder.get(index) ?? [])];
    const { id: _id, ...settings } = own;
    return countScenario(settings, { ...suite, at, warnings });
  });
}

function topLevel({ value, place }: Source): Mapping {
  if (value === null || value === undefined) {
    throw configError(`${place([])}  is empty: add "turns:" and under it a line such as "- say: Hello"`);
  }
  if (!isMapping(value)) throw configError(`${place([])}  must start with "turns:" or "scenarios:"`);
  if (typeof value.kind === 'string' && value.kind.startsWith('audiosim.')) {
    throw configError(`${place(['kind'])}  is an ${value.kind} file, not a scenario: name a scenario file`);
  }
  for (const key of Object.keys(value)) {
    const meant = key === 'now' ? undefined : nearest(key, ['scenarios', 'matrix']);
    if (meant && meant !== key)
      throw configError(`${place([key], 'key')}  ${key} is not a known key: did you mean ${meant}?`);
  }
  return value;
}

interface Surroundings {
  readonly name: string;
  readonly source: Source;
  readonly at: Path;
  readonly context: SuiteContext;
  /** The suite's settings. */
  readonly shared: Mapping;
  readonly sharedBytes: number;
  readonly warnings: readonly string[];
}

/** Takes room for the scenario's cases, and returns what makes them. */
function countScenario(own: Mapping, surroundings: Surroundings): () => Draft[] {
  const { name, source, at, context, shared, sharedBytes, warnings } = surroundings;
  const { defaultName: _, cwd, set, seed, room, secrets, ...where } = context;
  const { matrix } = applyOverrides(applyOverrides({}, { matrix: shared.matrix }), { matrix: own.matrix });
  const inFile = (path: Path, part?: 'key' | 'value') => {
    const overriding = ['transports', where.transport, ...path];
    const candidates = [[...at, ...overriding], overriding, [...at, ...path], path];
    const written = path.length > 0 && candidates.find((full) => valueAt(source.value, full) !== undefined);
    return written ? source.place(written, part) : path.length > 0 ? undefined : source.place(at);
  };
  const nearestInFile = (path: Path, part?: 'key' | 'value'): string =>
    inFile(path, part) ?? nearestInFile(path.slice(0, -1), 'key');
  const fromCwd = (file: string) => portablePath(where.dir, resolve(cwd, file));
  const fixed = set.map((setting) => ({ ...setting, value: mapFiles(setting.value, fromCwd, setting.path) }));

  const all = combinations(matrix, fixed, (path) => nearestInFile(['matrix', ...path]));
  const varyingBytes = all.reduce((sum, { suffix }) => sum + suffix.length, 0) / all.length;
  room.take(
    all.length,
    sharedBytes + bytesOf({ ...own, matrix: undefined }) + varyingBytes,
    source.place(at),
  );

  const draft = (base: Mapping, combination: Combination): Draft => {
    const settings = [...combination.settings, ...fixed];
    const beforeSet = applySettings(base, combination.settings, where.transport);
    if (typeof beforeSet === 'string') throw configError(beforeSet);
    const afterSet = applySettings(beforeSet, fixed, where.transport);
    const misfit = typeof afterSet === 'string' ? afterSet : undefined;
    const written = mapFiles(typeof afterSet === 'string' ? beforeSet : afterSet, (file) =>
      isAbsolute(file) ? portablePath(where.dir, file) : file.replaceAll('\\', '/'),
    );
    const place = (path: Path, part?: 'key' | 'value') => {
      const overlaps = (setting: Setting) =>
        setting.path.every((step, i) => i >= path.length || step === path[i]);
      const setting = settings.findLast(overlaps);
      const isSet = setting && (setting.path.length <= path.length || !inFile(path));
      return isSet ? setting.place : nearestInFile(path, part);
    };
    const label = typeof written.label === 'string' ? written.label : firstWords(written, secrets);
    const places = [[], ...fileKeys(written).map((key) => key.path)].map((path) => [
      path.join('.'),
      place(path),
    ]);
    const testCase: Case = {
      ...where,
      id: `${name}/${label}${combination.suffix}`,
      label,
      written,
      seed: seed ?? Number(valueAt(written, ['transports', where.transport, 'seed']) ?? written.seed ?? 0),
      places: Object.fromEntries(places) as Record<string, string>,
    };
    return { testCase, beforeSet, misfit, warnings, place };
  };
  return () => {
    const { matrix: _matrix, ...base } = applyOverrides(applyOverrides({}, shared), own);
    return all.map((combination) => draft(base, combination));
  };
}

function firstWords(written: Mapping, secrets: readonly Secret[]): string {
  const said =
    valueAt(written, ['turns', 0, 'say']) ?? valueAt(written, ['turns', 0, 'text']) ?? written.instructions;
  return (
    (typeof said === 'string' &&
      withoutSecrets(sentText({ say: said }), secrets)
        .replace(/\s*\n\s*/g, ' ')
        .slice(0, 60)) ||
    'call'
  );
}
