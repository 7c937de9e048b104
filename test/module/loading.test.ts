import { beforeAll, expect, test } from 'vitest';
import { HANG_UP, outcomesOf, probe, project, suiteOf } from './rig.ts';

const COUNTS = probe(
  'return [ts(), js(), cjs.next(), ++json.count, packaged()];',
  `import { next as ts } from './lib/ts.js'; import { next as js } from '@lib/js.js'; import cjs from './lib/cjs.cjs';
  import json from './lib/data.json' with { type: 'json' }; import { next as packaged } from 'packaged';`,
);
const COUNTER = 'let count = 0; export const next = () => ++count;';

const dir = project({
  'tsconfig.json': { compilerOptions: { paths: { '@lib/*': ['./lib/*'] } } },
  'lib/ts.ts': `enum Unused { A } ${COUNTER}`,
  'lib/js.js': COUNTER,
  'lib/cjs.cjs': 'let count = 0; module.exports = { next: () => ++count };',
  'lib/data.json': { count: 0 },
  'lib/broken.ts': 'const fine = 1;\nconst broken = ;',
  'node_modules/packaged/package.json': { name: 'packaged', type: 'module', exports: './index.js' },
  'node_modules/packaged/index.js': COUNTER,
  'node_modules/audiosim/index.js': "throw new Error('another copy');",
  ...suiteOf(
    {
      'first.ts': COUNTS,
      'second.mjs': COUNTS,
      'common.cjs':
        "module.exports = require('audiosim').defineAgent(() => ({ state: () => require('./lib/ts.ts').next() }));",
      'waits.ts': probe('return elapsed();', 'await new Promise((resolve) => setTimeout(resolve, 40));'),
      'no import.ts': "import './absent.js';",
      'no package.ts': "import 'absent';",
      'no export.ts': 'export const agent = 1;',
      'function.ts': 'export default () => {};',
      'syntax.ts': "import './lib/broken.ts';",
    },
    HANG_UP,
  ),
});

let outcomes: Awaited<ReturnType<typeof outcomesOf>>;
beforeAll(async () => {
  outcomes = await outcomesOf(dir);
});

test("the user's files start afresh in each case, whatever their kind, and a package loads once", () => {
  expect(outcomes.first!.result).toMatchObject({ error: null, state: [1, 1, 1, 1, 1] });
  expect(outcomes.second!.result).toMatchObject({ error: null, state: [1, 1, 1, 1, 2] });
});

test('a CommonJS module can require audiosim and TypeScript', () => {
  expect(outcomes.common!.result).toMatchObject({ error: null, state: 1 });
});

test('a module may wait at its top level', () => {
  expect(outcomes.waits!.result.state).toBe(40);
});

test("the module and the user's files that it imports are the case's inputs", () => {
  const paths = outcomes.first!.result.inputs.map(({ path }) => path);
  expect(paths).toEqual(['first.ts', 'lib/cjs.cjs', 'lib/data.json', 'lib/js.js', 'lib/ts.ts']);
});

test.each([
  ['no import', 'config', 'no import.ts  imports ./absent.js, which cannot be found: check the path'],
  ['no package', 'config', 'no package.ts  imports absent, which cannot be found: install it'],
  ['no export', 'config', 'no export.ts  has no default export: export default defineAgent'],
  ['function', 'config', 'function.ts  exports a function, not an agent'],
  ['syntax', 'agent', 'lib/broken.ts:2:16  has a syntax error: Unexpected token'],
])('a module with "%s" wrong is refused with its place', (label, errorClass, start) => {
  const { error } = outcomes[label]!.result;
  expect([error?.class, error?.message.slice(0, start.length)]).toEqual([errorClass, start]);
});
