import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concat, Framer, fromBytes, toBytes } from '../../src/pcm/frames.ts';

test('pieces of any length come out as whole frames, the last padded with silence', () => {
  fc.assert(
    fc.property(
      fc.array(fc.int16Array({ maxLength: 20 })),
      fc.integer({ min: 1, max: 8 }),
      (pieces, size) => {
        const framer = new Framer(size);
        const frames = [...pieces.flatMap((piece) => framer.push(piece)), ...framer.flush()];
        const expected = pieces.flatMap((piece) => [...piece]);
        while (expected.length % size !== 0) expected.push(0);
        expect(frames.filter((frame) => frame.length !== size)).toEqual([]);
        expect([...concat(frames)]).toEqual(expected);
      },
    ),
    { seed: 1 },
  );
});

test('an input of exactly one frame is not copied', () => {
  const frame = new Int16Array(320);
  expect(new Framer().push(frame)[0]).toBe(frame);
});

test('bytes are little-endian, at any offset in their buffer', () => {
  expect([...toBytes(Int16Array.of(9, 0x0102, -2).subarray(1))]).toEqual([2, 1, 0xfe, 0xff]);
  expect([...fromBytes(Uint8Array.of(9, 2, 1, 0xfe, 0xff, 7).subarray(1))]).toEqual([0x0102, -2]);
});
