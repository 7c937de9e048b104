// Tries the packed package as a stranger would: check.js [--latest] [WORD…], where words choose steps by name.
import { chmodSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { installExample, testExample } from './examples.js';
import { fromGit, mainJob, newProject, onNode, projectLike, readOnly, withoutTheSdk } from './installs.js';
import { checkLinks } from './links.js';
import { checkPage } from './pages.js';
import { run } from './shell.js';
import { fromWheel } from './wheel.js';

const STEPS_AT_ONCE = 2;

const { values, positionals } = parseArgs({
  options: { latest: { type: 'boolean' } },
  allowPositionals: true,
});
const checkout = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'audiosim-release-'));
chmodSync(scratch, 0o755);
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Makes a thing when a step first needs it, once for each name. */
function shared(make) {
  const made = {};
  return (name = '') => (made[name] ??= make(name));
}

const tarball = shared(async () => {
  await run('npm', ['pack', '--pack-destination', scratch], { cwd: checkout });
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
});
const bare = shared(async () => newProject(join(scratch, 'mon café'), await tarball()));
const withSdk = shared(async () =>
  newProject(join(scratch, 'with-sdk'), await tarball(), '@livekit/agents@1.9.0', 'vitest@4'),
);
const example = shared(async (name) =>
  installExample(join(checkout, 'examples', name), join(scratch, name), {
    tarball: await tarball(),
    latest: values.latest,
  }),
);
const venvFor = async (source) =>
  join(await example(source.includes('pipecat') ? 'pipecat' : 'frontdesk'), '.venv');

const exampleNames = readdirSync(join(checkout, 'examples'));
const docs = readdirSync(join(checkout, 'docs')).filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...docs.map((name) => `docs/${name}`)];
const linked = [
  ...pages,
  'ROADMAP.md',
  'SKILL.md',
  ...exampleNames.map((name) => `examples/${name}/README.md`),
];

const examples = exampleNames.map((name) => [
  `example ${name}`,
  async () => testExample(await example(name)),
]);
const others = [
  [
    'links',
    () =>
      checkLinks(
        checkout,
        linked.map((page) => join(checkout, page)),
      ),
  ],
  ['wheel, with no Node', () => fromWheel(checkout, join(scratch, 'wheel'))],
  ['tarball', async () => mainJob(await bare())],
  ['git URL', () => fromGit(checkout, join(scratch, 'git'))],
  ['without the agents SDK', async () => withoutTheSdk(await bare())],
  ['read-only, not as root', async () => readOnly(await bare(), join(scratch, 'read-only'))],
  ...[20, 22, 24].map((major) => [
    `Node ${major}`,
    async () =>
      onNode(major, join(scratch, `node-${major}`), { bare: await bare(), withSdk: await withSdk() }),
  ]),
  ...pages.map((page) => [
    `page ${page}`,
    async () => {
      const dir = projectLike(await withSdk(), join(scratch, 'pages', basename(page, '.md')));
      return checkPage(join(checkout, page), dir, venvFor);
    },
  ]),
];
const steps = [...examples, ...(values.latest ? [] : others)].filter(
  ([name]) => positionals.length === 0 || positionals.some((word) => name.includes(word)),
);
if (steps.length === 0) {
  console.error(`No step has ${positionals.join(' or ')} in its name.`);
  process.exitCode = 2;
}

async function takeSteps() {
  while (steps.length > 0) {
    const [name, step] = steps.shift();
    const start = performance.now();
    try {
      const remarks = [await step(), `${Math.round((performance.now() - start) / 1000)} s`];
      console.log(`ok      ${name} (${remarks.filter(Boolean).join(', ')})`);
    } catch (error) {
      console.log(`FAILED  ${name}\n${error.message.replace(/^/gm, '        ')}`);
      process.exitCode = 1;
    }
  }
}
await Promise.all(Array.from({ length: STEPS_AT_ONCE }, takeSteps));
