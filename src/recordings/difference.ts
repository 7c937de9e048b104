import type { Exchange } from './exchange.ts';

const CONTEXT_LENGTH = 30;
const SHOWN_LENGTH = 100;

/** Where a request first departs from the recorded one that is most like it. */
export function nearestDifference(
  asked: Exchange['request'],
  recorded: readonly Exchange[],
): string | undefined {
  const now = new Map(leaves(asked, ''));
  const [nearest] = recorded
    .map(({ request }) => {
      const before = new Map(leaves(request, ''));
      const places = [...new Set([...now.keys(), ...before.keys()])];
      return { before, differing: places.filter((place) => now.get(place) !== before.get(place)) };
    })
    .sort((a, b) => a.differing.length - b.differing.length);
  const place = nearest?.differing[0];
  if (place === undefined) return undefined;
  const [was = '(absent)', is = '(absent)'] = [nearest!.before.get(place), now.get(place)];
  let same = 0;
  while (same < was.length && was[same] === is[same]) same++;
  const from = Math.max(0, same - CONTEXT_LENGTH);
  return `${place}\n  recorded  ${excerpt(was, from)}\n  now       ${excerpt(is, from)}`;
}

function* leaves(value: unknown, place: string): Generator<[string, string]> {
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) {
    yield [place, JSON.stringify(value)];
    return;
  }
  for (const [key, field] of Object.entries(value)) {
    yield* leaves(field, Array.isArray(value) ? `${place}[${key}]` : place ? `${place}.${key}` : key);
  }
}

function excerpt(text: string, from: number): string {
  const to = from + SHOWN_LENGTH;
  return `${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
}
