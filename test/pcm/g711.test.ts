import { expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../src/pcm/frames.ts';
import { decodeAlaw, decodeMulaw, encodeAlaw, encodeMulaw } from '../../src/pcm/g711.ts';
import { needsProgram } from '../support/needs.ts';
import { largestDifference, sox } from './rig.ts';

test('silence and the extremes have the codes and values of G.711', () => {
  const pcm = Int16Array.of(0, 32_767, -32_768);
  expect([...encodeMulaw(pcm)]).toEqual([0xff, 0x80, 0x00]);
  expect([...encodeAlaw(pcm)]).toEqual([0xd5, 0xaa, 0x2a]);
  expect([...decodeMulaw(Uint8Array.of(0xff, 0x80, 0x00))]).toEqual([0, 8031 * 4, -8031 * 4]);
  expect([...decodeAlaw(Uint8Array.of(0xd5, 0xaa, 0x2a))]).toEqual([8, 4032 * 8, -4032 * 8]);
});

test.for([
  { type: 'ul', encode: encodeMulaw, decode: decodeMulaw },
  { type: 'al', encode: encodeAlaw, decode: decodeAlaw },
])('every sample and every code of $type converts as in sox', ({ type, encode, decode }, context) => {
  needsProgram(context, 'sox');
  const convert = (from: string, to: string, input: Uint8Array): Buffer =>
    sox(['-r', '8000', '-c', '1', '-t', from, '-', '-t', to, '-'], input);
  const samples = Int16Array.from({ length: 65_536 }, (_, i) => i - 32_768);
  const codes = Uint8Array.from({ length: 256 }, (_, i) => i);
  const expected = Int16Array.from(convert('s16', type, toBytes(samples)));
  expect(largestDifference(Int16Array.from(encode(samples)), expected)).toBe(0);
  expect(decode(codes)).toEqual(fromBytes(convert(type, 's16', codes)));
});
