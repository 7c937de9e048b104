import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Calls } from '../../src/search/calls.ts';
import { readCandidates } from '../../src/search/probe/candidates.ts';
import { probe } from '../../src/search/probe/probe.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { loaderOf, pausing, statusesOf } from './suites.ts';

const TEXT_ONLY = `
import { defineAgent } from 'audiosim';

export default defineAgent(({ emit, sleep }) => {
  void sleep(2500).then(() => {
    emit({ event: 'turn_committed', transcript: 'One nine', reason: 'silence' });
    emit({ event: 'transcript_final', role: 'agent', transcript: 'Thank you' });
  });
});
`;

const CANDIDATES = `
candidates:
  typed: { agent: { module: ./text.js } }
  slow: { endpointing: { min_delay: 2s } }
  hasty: { endpointing.min_delay: 300ms }
`;

test('the quickest stack that holds wins, a text-only one is weak, and the written suite passes', async () => {
  const suite = { ...pausing(600), first_speaker: 'caller', timeout: '6s' };
  const cwd = folderWith({
    'a.json': JSON.stringify(suite),
    'stacks/text.js': TEXT_ONLY,
    'stacks/all.yaml': CANDIDATES,
  });
  const flags = ['--candidates', 'stacks/all.yaml', '--candidate', 'fair:endpointing.min_delay=800ms'];
  const { status, stdout } = await audiosim(
    ['probe', 'a.json', ...flags, '--output', 'won/a.yaml', '--json'],
    { cwd },
  );

  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    winner: 'fair',
    ranking: [
      { name: 'fair' },
      { name: 'slow' },
      { name: 'hasty', weak: false },
      { name: 'typed', weak: true },
    ],
  });
  expect(parse(readFileSync(join(cwd, 'won/a.yaml'), 'utf8'))).toMatchObject({
    endpointing: { min_delay: '800ms' },
  });
  expect(await statusesOf('won', cwd)).toEqual(['passed']);
});

test('a stack that is never audible cannot win, even alone', async () => {
  const candidates = readCandidates({ candidate: ['mute:tts.fault=silent'] });
  const found = await probe(candidates, loaderOf({ ...pausing(100), timeout: '3s' }), new Calls());
  expect(found).toMatchObject({ winner: undefined, ranking: [{ weak: true }] });
});

test('a wrong setting is blamed on its candidate before any call', async () => {
  const calls = new Calls();
  const candidates = readCandidates({ candidate: ['plain', 'odd:endpointing.min_delay=800'] });
  await expect(probe(candidates, loaderOf(pausing(100)), calls)).rejects.toThrow(
    /^candidate odd,.*needs a unit/,
  );
  expect(calls.made).toBe(0);
});
