// Holds src/ to the table of layers in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const root = resolve(process.argv[2] ?? '.');
const src = join(root, 'src');

const layerOf = new Map();
let surface = -1;
const [, table] = readFileSync(join(root, 'docs/architecture.md'), 'utf8').split('## Folders');
for (const [, layer, cell] of table.matchAll(/^\|([^|]*)\| (`[^|]+)\|/gm)) {
  if (layer.trim()) surface++;
  for (const [, name] of cell.matchAll(/`([^`/]+)\/?`/g)) layerOf.set(name, surface);
}

const folderOf = (path) => relative(src, path).split(sep)[0];
const faults = [];
for (const name of readdirSync(src, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.ts'),
)) {
  const file = join(src, name);
  const from = folderOf(file);
  if (!layerOf.has(from))
    faults.push(`src/${name}  ${from} is not in the table: add it to docs/architecture.md`);
  for (const [, target] of readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']*)'/g)) {
    const to = folderOf(resolve(dirname(file), target));
    if (to === from || layerOf.get(from) === surface || layerOf.get(to) < layerOf.get(from)) continue;
    faults.push(`src/${name}  imports ${target}, but ${to} is not in a layer above ${from}`);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
