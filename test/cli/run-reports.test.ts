import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readRun } from '../../src/artifact/read.ts';
import { checkOutputs, destinationsOf } from '../../src/cli/report/destinations.ts';
import { audiosim, BIN, folderWith } from '../support/cli.ts';
import { needs } from '../support/needs.ts';
import { runHere } from './run-rig.ts';

const SUITE = 'turns: [{ say: Two tickets }]\nscenarios: [{ label: one }, { label: two }]\n';

const places = (reporter: string[], json = false) =>
  destinationsOf({ reporter, json }, 'always').map(({ name, file = 'stdout' }) => `${name} ${file}`);

test('standard output goes to the terminal, unless a machine format takes it', () => {
  expect(places(['html', 'junit=a=b.xml'])).toEqual([
    'terminal stdout',
    'html audiosim-report.html',
    'junit a=b.xml',
  ]);
  expect(places(['junit'])).toEqual(['junit stdout']);
  expect(places(['json', 'terminal=log.txt'], true)).toEqual(['json stdout', 'terminal log.txt']);
});

test.for([
  [['junit', 'markdown'], 'junit and markdown cannot share standard output'],
  [['json', 'github'], '--reporter github=FILE'],
  [['junti'], 'did you mean junit?'],
  [['constructor'], 'is not a reporter'],
  [['junit='], 'names no file'],
] as const)('--reporter %j is refused', ([reporters, message]) => {
  expect(() => places([...reporters])).toThrow(message);
});

test('an output may not be a folder, lie under a file, be named twice, or be an input', () => {
  const dir = folderWith({ file: '' });
  const [file, fresh] = [join(dir, 'file'), join(dir, 'new/deep/run.json')];
  expect(() => checkOutputs([dir], [])).toThrow('it is a folder');
  expect(() => checkOutputs([join(file, 'x')], [])).toThrow('part of the path is a file');
  expect(() => checkOutputs([fresh, fresh], [])).toThrow('named for two outputs');
  expect(() => checkOutputs([file], [file])).toThrow('is read by this command');
  checkOutputs([fresh, file], []);
  expect(readdirSync(dir)).toEqual(['file']);
});

test.for([
  [{ baseline: 'absent.json' }, 'absent.json  cannot be read'],
  [{ output: 'scenarios' }, 'scenarios  cannot be written'],
  [{ audio: 'package.json' }, 'package.json  cannot be written'],
] as const)('%j is refused before any call', async ([flags, message]) => {
  const onCase = vi.fn();
  await expect(runHere([], flags, onCase)).rejects.toThrow(message);
  expect(onCase).not.toHaveBeenCalled();
});

test('a baseline fails a run whose checks hold, in the JSON and afterwards', async () => {
  const cwd = folderWith({ 'scenarios/s.yaml': SUITE, 'tmp/.keep': '', 'summary.md': 'earlier\n' });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  const env = {
    TMPDIR: join(cwd, 'tmp'),
    GITHUB_STEP_SUMMARY: join(cwd, 'summary.md'),
    GITHUB_WORKSPACE: cwd,
  };
  const first = await audiosim(['run', '--reporter', 'html', '--output', 'base.json'], { cwd, env });
  expect(first.status).toBe(0);
  expect(read('base.json')).not.toContain('.wav');
  expect(read('audiosim-report.html').match(/id="sound-\d"/g)).toHaveLength(2);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith('audiosim'))).toEqual([]);

  const slower = [
    '--set',
    'endpointing.min_delay=700ms',
    '--filter',
    's/two',
    '--audio',
    'wav',
    '--output',
    'run.json',
  ];
  const second = await audiosim(['run', ...slower, '--baseline', 'base.json', '--json'], { cwd, env });
  // The case that the filter left out is not gone.
  expect(JSON.parse(second.stdout)).toMatchObject({
    status: 'passed',
    findings: [{ type: 'latency', case: 's/two' }],
  });
  expect(second.status).toBe(1);

  const reporters = ['--reporter', 'github', '--reporter', 'html=later.html'];
  const later = await audiosim(['report', 'run.json', '--baseline', 'base.json', ...reporters], { cwd, env });
  expect(later.status).toBe(1);
  expect(later.stdout).toMatch(
    /^::error file=scenarios\/s.yaml,line=2,title=s\/two::.*audiosim replay run.json.*\n::notice .*\n$/,
  );
  expect(read('summary.md')).toMatch(/^earlier\n\n## ❌ audiosim: 1 regression, 1 passed/);
  expect(read('later.html')).toContain('id="sound-0"');
});

test('a full disk under one reporter loses no other file', async (context) => {
  needs(context, '/dev/full', existsSync('/dev/full'));
  const cwd = folderWith({ 'scenarios/s.yaml': SUITE });
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const reporter = ['json=/dev/full', `junit=${join(cwd, 'j.xml')}`];
  expect(await runHere([join(cwd, 'scenarios')], { reporter })).toBe(2);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('the disk is full'));
  expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain('tests="2"');
});

test('Ctrl-C keeps the cases that had ended in every output, and exits 130', async () => {
  const seeds = Array.from({ length: 200 }, (_, seed) => seed);
  const cwd = folderWith({
    'scenarios/s.json': JSON.stringify({ matrix: { seed: seeds }, turns: [{ say: 'Two tickets' }] }),
  });
  const child = spawn(process.execPath, [BIN, 'run', '--output', 'run.json', '--reporter', 'junit=j.xml'], {
    cwd,
  });
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text)).once('data', () => child.kill('SIGINT'));
  expect(await once(child, 'close')).toEqual([130, null]);
  const { cases, partial } = readRun(join(cwd, 'run.json'));
  expect(partial).toEqual(['interrupted']);
  expect(cases).toHaveLength(stdout.match(/✓/g)!.length);
  expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain(
    `tests="${cases.length + 1}" failures="0" errors="1"`,
  );
});
