import { configError } from '../../errors/errors.ts';
import { isMapping, type Path, valueAt } from '../merge.ts';
import { pathOf, type Setting } from './settings.ts';

const MAX_CASES = 10_000;
const MAX_KEYS = 100;

export interface Combination {
  readonly settings: readonly Setting[];
  /** What tells this case from its siblings in an id, such as ` [channel.noise.snr_db=20]`. */
  readonly suffix: string;
}

/** Every combination of the matrix's values. An axis that `fixed` sets is left out. */
export function combinations(
  matrix: unknown,
  fixed: readonly Setting[],
  place: (path: Path) => string,
): Combination[] {
  const advice = 'as in matrix: { endpointing.min_delay: [500ms, 1s] }';
  if (matrix !== undefined && !isMapping(matrix)) {
    throw configError(`${place([])}  matrix must map keys to lists of values, ${advice}`);
  }
  if (Object.keys(matrix ?? {}).length > MAX_KEYS)
    throw configError(
      `${place([])}  matrix has more than the limit of ${MAX_KEYS} keys: list only those that vary`,
    );
  let rows: { setting: Setting; name: string }[][] = [[]];
  for (const [key, values] of Object.entries(matrix ?? {})) {
    if (!Array.isArray(values) || values.length === 0) {
      throw configError(`${place([key])}  matrix.${key} must be a list of values, ${advice}`);
    }
    const path = pathOf(key);
    if (fixed.some((setting) => decides(setting, path))) continue;
    if (rows.length * values.length > MAX_CASES) {
      throw configError(
        `${place([key])}  matrix makes more than the limit of ${MAX_CASES} cases: list fewer values`,
      );
    }
    const axis = values.map((value: unknown, index) => ({
      setting: { path, value, place: place([key, index]) },
      name: `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
    }));
    rows = rows.flatMap((row) => axis.map((cell) => [...row, cell]));
  }
  return rows.map((row) => ({
    settings: row.map((cell) => cell.setting),
    suffix: row.length > 0 ? ` [${row.map((cell) => cell.name).join(', ')}]` : '',
  }));
}

/** A mapping is merged key by key, so it decides only the keys that it holds. */
function decides({ path: own, value }: Setting, path: Path): boolean {
  if (!own.every((step, depth) => step === path[depth])) return false;
  return !isMapping(value) || valueAt(value, path.slice(own.length)) !== undefined;
}
