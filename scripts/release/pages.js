// Runs what a page of the manual shows. docs/development.md says how its code blocks are read.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from './shell.js';

const BLOCK = /^```(\w+)(?: (.*))?\n([^]*?)^```/gm;
const FILE_NAME = /^(?:#|\/\/) ([\w./-]+\.\w+)\n/;
const A_LINE = 'turns: [{ say: I need fifteen tickets }]\n';

/** `dir` is a new folder inside a project that has audiosim installed. Returns how many things were run. */
export function checkPage(page, dir, installed) {
  const text = readFileSync(page, 'utf8');
  const blocks = [...text.matchAll(BLOCK)].map(({ 1: language, 2: marks = '', 3: body, index }) => ({
    language,
    marks,
    body,
    file: FILE_NAME.exec(body)?.[1],
    line: text.slice(0, index).split('\n').length,
  }));
  mkdirSync(dir, { recursive: true });
  cpSync(join(installed, 'fixtures'), join(dir, 'fixtures'), { recursive: true });
  if (!blocks.some(({ file }) => file?.startsWith('scenarios/'))) {
    cpSync(join(installed, 'scenarios'), join(dir, 'scenarios'), { recursive: true });
  }
  const checked = blocks.filter(({ marks }) => !marks.includes('skip'));
  for (const { file, body } of checked) if (file) write(join(dir, file), body);

  let count = 0;
  for (const block of checked) {
    try {
      if (block.language === 'yaml') count += runScenario(block, dir);
      if (block.language === 'sh') count += runCommands(block, dir);
    } catch (error) {
      throw new Error(`line ${block.line}: ${error.message}`, { cause: error });
    }
  }
  return count;
}

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function runScenario({ body, marks, file }, cwd) {
  if (marks.includes('data')) return 0;
  const isWhole = /^(turns|scenarios):/m.test(body);
  const path = file ?? 'shown/block.yaml';
  if (!file)
    write(join(cwd, path), isWhole ? body : body.startsWith('- ') ? `turns:\n${body}` : body + A_LINE);
  // A fragment has only to load and make its call.
  const exits = marks.includes('fails') ? [1] : isWhole ? [0] : [0, 1];
  run('npx', ['audiosim', 'run', path], { cwd, exits });
  return 1;
}

function runCommands({ body }, cwd) {
  const commands = body
    .replaceAll('\\\n', '')
    .split('\n')
    .filter((line) => line.startsWith('npx '));
  for (const command of commands)
    run('sh', ['-c', command], { cwd, exits: [Number(/# exits (\d)/.exec(command)?.[1] ?? 0)] });
  return commands.length;
}
