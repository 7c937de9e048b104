// Tries the packed package as a stranger would: check.js [--latest] [WORD…], where words choose steps by name.
import { chmodSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { checkExample } from './examples.js';
import { fromGit, mainJob, newProject, onNode, readOnly, withoutTheSdk } from './installs.js';
import { checkPage } from './pages.js';
import { run } from './shell.js';

const { values, positionals } = parseArgs({
  options: { latest: { type: 'boolean' } },
  allowPositionals: true,
});
const checkout = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'audiosim-release-'));
chmodSync(scratch, 0o755);
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function once(make) {
  let made;
  return () => (made ??= make());
}

const packed = run('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: checkout });
const tarball = join(scratch, packed.trim().split('\n').at(-1));
const bare = once(() => newProject(join(scratch, 'mon café'), tarball));
const withSdk = once(() => newProject(join(scratch, 'manual'), tarball, '@livekit/agents@1.9.0', 'vitest@4'));
const installedIn = (project) => join(project, 'node_modules/audiosim');

const examples = readdirSync(join(checkout, 'examples')).map((name) => [
  `example ${name}`,
  () =>
    checkExample(join(checkout, 'examples', name), join(scratch, name), { tarball, latest: values.latest }),
]);
const pages = ['README.md', ...readdirSync(join(checkout, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => [
    `page ${page}`,
    () =>
      `${checkPage(join(checkout, page), join(withSdk(), basename(page, '.md')), installedIn(withSdk()))} run`,
  ]);
const nodes = [20, 22, 24].map((major) => [
  `Node ${major}`,
  () => {
    run('npx', ['audiosim', 'init'], { cwd: withSdk() });
    onNode(major, join(scratch, `node-${major}`), [[bare(), '--demo'], [withSdk()]]);
  },
]);
const steps = values.latest
  ? examples
  : [
      ['tarball', () => mainJob(bare())],
      ['without the agents SDK', () => withoutTheSdk(bare())],
      ['read-only, not as root', () => readOnly(bare())],
      ['git URL', () => fromGit(checkout, join(scratch, 'git'))],
      ...nodes,
      ...pages,
      ...examples,
    ];

for (const [name, step] of Object.entries(Object.fromEntries(steps))) {
  if (positionals.length > 0 && !positionals.some((word) => name.includes(word))) continue;
  const start = performance.now();
  try {
    const remark = step();
    console.log(
      `ok      ${name} (${[remark, `${Math.round((performance.now() - start) / 1000)} s`].filter(Boolean).join(', ')})`,
    );
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message.replace(/^/gm, '        ')}`);
    process.exitCode = 1;
  }
}
