import { execFileSync } from 'node:child_process';
import { beforeEach, expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import { PYTHON } from '../support/python.ts';
import { hostileRun, rendered, sampleRun, withBaseline } from './rig.ts';

beforeEach((context) =>
  needs(context, 'a Python with junitparser and markdown-it-py in AUDIOSIM_TEST_PYTHON', PYTHON !== ''),
);

const JUNIT = `
import json, sys
from junitparser import JUnitXml
xml = JUnitXml.fromstring(sys.stdin.buffer.read())
cases = [[c.classname, c.name, [[type(r).__name__, r.text] for r in c.result]] for suite in xml for c in suite]
print(json.dumps({"counts": [xml.tests, xml.failures, xml.errors, xml.skipped], "cases": cases}))`;

const MARKDOWN = `
import json, sys
from markdown_it import MarkdownIt
tokens = MarkdownIt("commonmark").enable("table").parse(sys.stdin.buffer.read().decode())
print(json.dumps([[t.type, t.content] for block in tokens for t in (block.children or [block])]))`;

function parsed<T>(script: string, input: string): T {
  return JSON.parse(execFileSync(PYTHON, ['-c', script], { input, encoding: 'utf8' })) as T;
}

interface Junit {
  counts: number[];
  cases: [suite: string, name: string, results: [kind: string, text: string][]][];
}

test('junitparser reads a failure, an error, a known failure, a regression and a deleted case', async () => {
  const run = await sampleRun();
  const crashed = {
    ...run.cases[0]!,
    id: 'other/crashes',
    status: 'errored',
    error: { class: 'agent', message: 'boom' },
  } as const;
  const { counts, cases } = parsed<Junit>(
    JUNIT,
    await rendered('junit', { ...run, cases: [...run.cases, crashed] }, withBaseline(run)),
  );
  expect(counts).toEqual([6, 3, 1, 1]);
  expect(
    cases.map(([suite, name, results]) => [suite, name, ...results.map(([kind]) => kind)].join(' ')),
  ).toEqual([
    'box passes',
    'box known Skipped',
    'box fails Failure',
    'box slower Failure',
    'box deleted Failure',
    'other crashes Error',
  ]);
});

test('junitparser gets markup and every ]]> back as text', async () => {
  const [[, name, results]] = parsed<Junit>(JUNIT, await rendered('junit', hostileRun(await sampleRun())))
    .cases as [Junit['cases'][0]];
  for (const text of [name, results[0]![1]])
    expect(text).toContain('</script><img src=x onerror=alert(1)> ]]> ]]> <!--');
});

test("a CommonMark parser finds users' text only in code", async () => {
  const run = await sampleRun();
  const hostile = hostileRun(run);
  const findings = withBaseline(run).comparison!.findings.map((each) => ({
    ...each,
    case: hostile.cases[0]!.id,
  }));
  const tokens = parsed<[string, string][]>(
    MARKDOWN,
    await rendered('markdown', hostile, { comparison: { findings, drift: [] } }),
  );
  const holders = tokens
    .filter(([, content]) => /script|bold|@team|forged/.test(content))
    .map(([type]) => type);
  expect(new Set(holders)).toEqual(new Set(['code_inline', 'fence']));
});
