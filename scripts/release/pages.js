// Runs what a page of the manual shows. docs/development.md says how its code blocks are read.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { blocksOf } from './blocks.js';
import { BIN } from './installs.js';
import { run } from './shell.js';

const A_LINE = 'turns: [{ say: I need fifteen tickets }]\n';

/** `dir` is an empty project that has audiosim installed. `venvFor` gives a venv for a Python file's source. */
export async function checkPage(page, dir, venvFor) {
  const text = readFileSync(page, 'utf8');
  const blocks = blocksOf(text).filter(({ mark }) => mark !== 'skip' && mark !== 'wheel');
  for (const folder of ['fixtures', 'scenarios'])
    cpSync(join(dir, 'node_modules/audiosim', folder), join(dir, folder), { recursive: true });
  // A scenario is written when its turn comes, so that an earlier `audiosim run` does not find it.
  for (const { file, body, language } of blocks)
    if (file && language !== 'yaml') write(join(dir, file), body);
  const module = blocks.find(({ file }) => file?.endsWith('.py'));
  if (module) symlinkSync(await venvFor(module.body), join(dir, '.venv'));

  const outputs = [];
  try {
    for (const block of blocks) {
      if (block.language === 'yaml') outputs.push(...(await at(block, () => runScenario(block, dir))));
      if (block.language === 'sh') outputs.push(...(await at(block, () => runCommands(block, dir))));
    }
  } finally {
    if (text.includes('debug start'))
      await run(process.execPath, [BIN, 'debug', 'stop'], { cwd: dir, exits: [0, 2] });
  }
  for (const block of blocks.filter(({ mark }) => mark === 'output'))
    await at(block, () => checkShown(block.body, outputs.join('\n')));
  return `${outputs.length} run`;
}

async function at({ line }, step) {
  try {
    return await step();
  } catch (error) {
    throw new Error(`line ${line}: ${error.message}`, { cause: error });
  }
}

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

async function runScenario({ body, mark, argument, file }, cwd) {
  const isWhole = /^(turns|scenarios):/m.test(body);
  const path = file ?? 'shown/block.yaml';
  write(join(cwd, path), isWhole || file ? body : body.startsWith('- ') ? `turns:\n${body}` : body + A_LINE);
  if (mark === 'data') return [];
  if (mark === 'loads') {
    // Its agent or server is the reader's, so doctor's other checks may fail.
    const args = [BIN, 'doctor', path, '--transport', argument ?? 'loopback'];
    return [await run(process.execPath, args, { cwd, exits: [0, 2, 3], shows: /✓ scenarios/ })];
  }
  // A fragment has only to load and make its call.
  const exits = mark === 'fails' ? [1] : isWhole ? [0] : [0, 1];
  return [await run(process.execPath, [BIN, 'run', path], { cwd, exits })];
}

export async function runCommands({ body }, cwd, env) {
  const outputs = [];
  for (const command of body.replaceAll('\\\n', '').split('\n')) {
    if (/^(npm |pip |#|$)/.test(command)) continue;
    const exits = [Number(/# exits (\d)/.exec(command)?.[1] ?? 0)];
    outputs.push(await run('/bin/sh', ['-c', command], { cwd, exits, env }));
  }
  return outputs;
}

/** Spacing and wrapping aside, since they follow the terminal's width. */
export function checkShown(shown, printed) {
  const flat = (text) => text.replace(/\s+/g, ' ').trim();
  const missing = shown.split(/[\n…]/).find((piece) => !flat(printed).includes(flat(piece)));
  if (missing !== undefined) throw new Error(`nothing printed "${flat(missing)}"\n${printed.slice(-3000)}`);
}
