import { expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { Shelf } from '../../src/artifact/shelf.ts';

test('cases come back in the order of their positions, from memory and from disk', () => {
  const shelf = new Shelf();
  const label = 'é'.repeat(800_000);
  for (const position of [3, 0, 4, 1, 2]) shelf.put(position, { id: `${position}`, label } as CaseResult);
  expect(Array.from(shelf, (result) => result.label === label && result.id)).toEqual([
    '0',
    '1',
    '2',
    '3',
    '4',
  ]);
  shelf.close();
});
