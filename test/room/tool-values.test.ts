import { expect, test } from 'vitest';
import { toolArguments, toolResult } from '../../src/transports/tool-values.ts';

// The Python texts are what str() prints for these values.
test.for([
  ['{"days":30}', { days: 30 }],
  [
    `{'ok': True, 'note': "it's None (really)", 'next': None}`,
    { ok: true, note: "it's None (really)", next: null },
  ],
  [String.raw`[(1,), (2.5, 'a\nb\x00\'"')]`, [[1], [2.5, `a\nb\0'"`]]],
  ['None', null],
  ['None of them are free', 'None of them are free'],
  ["{'at': datetime.date(2026, 6, 12)}", "{'at': datetime.date(2026, 6, 12)}"],
] as const)("a worker's result %s is read as data where it is data", ([text, value]) => {
  expect(toolResult(text)).toEqual(value);
});

test('arguments that a model garbled are kept as text', () => {
  expect(['', '{"a":1}', '{"a":'].map(toolArguments)).toEqual([{}, { a: 1 }, { raw: '{"a":' }]);
});
