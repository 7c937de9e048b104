/** What `--filter` selects: the case with exactly that id, else all whose id holds it in any letter case. */
export function matchingFilter<T>(items: readonly T[], idOf: (item: T) => string, filter = ''): T[] {
  const exact = items.filter((item) => idOf(item) === filter);
  return exact.length > 0
    ? exact
    : items.filter((item) => idOf(item).toLowerCase().includes(filter.toLowerCase()));
}
