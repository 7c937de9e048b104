/** One `--filter`, or several. */
export type Filter = string | readonly string[];

/** What any of the filters selects, in the items' order. With no filter, all. */
export function matchingFilter<T>(items: readonly T[], idOf: (item: T) => string, filter: Filter = []): T[] {
  const texts = [filter].flat();
  const chosen = new Set(texts.flatMap((text) => matching(items, idOf, text)));
  return items.filter((item) => texts.length === 0 || chosen.has(item));
}

/** The case with exactly that id, else all whose id holds it in any letter case. */
function matching<T>(items: readonly T[], idOf: (item: T) => string, text: string): T[] {
  const exact = items.filter((item) => idOf(item) === text);
  return exact.length > 0
    ? exact
    : items.filter((item) => idOf(item).toLowerCase().includes(text.toLowerCase()));
}
