import { applyOverrides, isMapping, type Mapping } from './merge.ts';
import { type Scenario, scenario } from './schema/scenario.ts';

/** One call to make. It is plain data, so that it can be sent to another process. */
export interface Case {
  readonly id: string;
  readonly label: string;
  /** What the author wrote, with the suite, matrix values and `--set` merged in. No defaults. */
  readonly written: Mapping;
  readonly seed: number;
  readonly transport: string;
  /** Absolute. The project's folder, which `source` and `inputs` in an artifact are relative to. */
  readonly root: string;
  /** Absolute. The folder that the scenario's paths are relative to. */
  readonly dir: string;
  /** Absolute. Absent for a scenario that was given as an object. */
  readonly file?: string;
  /** `file:line:column` of the scenario (under '') and of the keys that name other files, by dotted path. */
  readonly places: Readonly<Record<string, string>>;
  /** What loading found doubtful, each with its place. */
  readonly warnings?: readonly string[];
}

export function withTransportOverrides(written: Mapping, transport: string): Mapping {
  const overrides = isMapping(written.transports) ? written.transports[transport] : undefined;
  return isMapping(overrides) ? applyOverrides(written, overrides) : written;
}

/** The settings that this case runs with. Loading has already checked them. */
export function scenarioOf(testCase: Pick<Case, 'written' | 'transport'>): Scenario {
  return scenario.parse(withTransportOverrides(testCase.written, testCase.transport));
}

/** Where to send the author for a fault in this key. */
export function placeOf(testCase: Case, key = ''): string {
  return testCase.places[key] ?? testCase.places[''] ?? testCase.id;
}
