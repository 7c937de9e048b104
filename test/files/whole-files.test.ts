import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readText } from '../../src/files/read.ts';
import { writeWhole } from '../../src/files/write.ts';
import { folderWith } from '../support/cli.ts';

test('a write that breaks off leaves the old file and no draft', () => {
  const dir = folderWith({ 'run.json': 'old' });
  function* breaksOff() {
    yield 'half';
    throw new Error('broke');
  }
  expect(() => writeWhole(join(dir, 'run.json'), breaksOff())).toThrow('broke');
  expect(readFileSync(join(dir, 'run.json'), 'utf8')).toBe('old');
  expect(readdirSync(dir)).toEqual(['run.json']);
});

test('a write through a link replaces the file and keeps the link', () => {
  const dir = folderWith({ 'real.json': 'old' });
  symlinkSync('real.json', join(dir, 'link.json'));
  writeWhole(join(dir, 'link.json'), 'new');
  expect(readFileSync(join(dir, 'real.json'), 'utf8')).toBe('new');
});

test('a path that cannot be written says why', () => {
  const dir = folderWith({ file: '' });
  expect(() => writeWhole(dir, 'x')).toThrow('it is a folder');
  expect(() => writeWhole(join(dir, 'file/run.json'), 'x')).toThrow('part of the path is a file');
});

const TEXT = 'café “€5”\r\nend';
test.each([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16LE without a mark', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('caf\xe9 \x93\x805\x94\r\nend', 'latin1')],
])('%s reads like a clean file', (_, bytes) => {
  expect(readText(join(folderWith({ f: bytes }), 'f'), 1024)).toBe('café “€5”\nend');
});
