import { isMapping } from '../../scenario/merge.ts';
import { json } from '../wording.ts';

/**
 * Where `actual` departs from `expected`, in words; empty when it matches. Keys that `expected` leaves out
 * are not looked at, and its null means absent. Lists match item for item.
 */
export function differences(expected: unknown, actual: unknown, path = ''): string[] {
  const found = () => [
    `${path || 'it'} is ${actual === undefined ? 'absent' : json(actual)}, not ${expected === null ? 'absent' : json(expected)}`,
  ];
  if (expected === null) return actual === undefined || actual === null ? [] : found();
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return found();
    return expected.flatMap((item, index) => differences(item, actual[index], `${path}[${index}]`));
  }
  if (isMapping(expected)) {
    if (!isMapping(actual)) return found();
    return Object.entries(expected).flatMap(([key, value]) =>
      differences(value, Object.hasOwn(actual, key) ? actual[key] : undefined, path ? `${path}.${key}` : key),
    );
  }
  // An LLM may send 15 or "15". "0042" is a code, and no number prints like that.
  const digits = [typeof expected, typeof actual].sort().join() === 'number,string';
  return expected === actual || (digits && `${expected as string}` === `${actual as string}`) ? [] : found();
}
