import { afterEach, expect, test, vi } from 'vitest';
import { loadEnvFiles } from '../../src/files/env.ts';
import { folderWith } from '../support/cli.ts';

afterEach(() => void vi.unstubAllEnvs());

const TEXT = [
  'export A_1=one',
  '   ',
  '  # indented',
  'A_2 = "two # kept" # dropped',
  "\tA_3='c=='",
  '',
].join('\r\n');

test.for([
  ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16, as PowerShell's > writes it", Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
] as const)('a file in %s is read with its exports, quotes and comments', ([, bytes]) => {
  expect(loadEnvFiles(folderWith({ '.env': bytes }))).toMatchObject({
    A_1: 'one',
    A_2: 'two # kept',
    A_3: 'c==',
  });
});

test('the environment beats .env.local, which beats .env, and an empty value beats nothing', () => {
  vi.stubEnv('A_1', 'real');
  vi.stubEnv('A_2', '');
  const dir = folderWith({ '.env': 'A_1=far\nA_2=far\nA_3=far', '.env.local': 'A_1=near\nA_2=near\nA_3=' });
  expect(loadEnvFiles(dir)).toMatchObject({ A_1: 'real', A_2: 'near', A_3: 'far' });
  expect(process.env.A_3).toBeUndefined();
});

test('a virtual environment called .env is passed over', () => {
  expect(loadEnvFiles(folderWith({ '.env/pyvenv.cfg': '', '.env.local': 'A_1=near' })).A_1).toBe('near');
});
