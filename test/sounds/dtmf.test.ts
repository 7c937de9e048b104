import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { dtmfTones } from '../../src/pcm/dtmf.ts';
import { concat, toBytes } from '../../src/pcm/frames.ts';
import { raw, send, sox } from '../channel/rig.ts';
import { needsProgram } from '../support/needs.ts';

const KEYS = '0123456789ABCD*#11';

test.for([{}, { preset: 'pstn' }] as const)(
  'multimon-ng decodes every key on the line %j',
  async (line, context) => {
    needsProgram(context, 'sox');
    needsProgram(context, 'multimon-ng');
    const { pcm } = await send(line, concat([dtmfTones(KEYS).pcm, new Int16Array(3200)]));
    const input = sox(`${raw(16_000)} ${raw(22_050)}`, toBytes(pcm));
    const decoded = execFileSync('multimon-ng', ['-q', '-a', 'DTMF', '-t', 'raw', '-'], { input });
    expect(decoded.toString().replace(/DTMF: |\n/g, '')).toBe(KEYS);
  },
);

test('the presses say where the tones are', () => {
  const { pcm, presses } = dtmfTones('1#');
  expect(presses).toEqual([
    { digit: '1', start: 0, end: 1600 },
    { digit: '#', start: 3200, end: 4800 },
  ]);
  expect([0, 1600, 3200].map((at) => pcm.subarray(at, at + 1600).some(Boolean))).toEqual([true, false, true]);
});
