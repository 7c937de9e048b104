import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { folderWith } from '../support/cli.ts';

function errorOf(content: string, set?: string[]) {
  try {
    loadCheckedCases(['a.yaml'], { cwd: folderWith({ 'a.yaml': content }), transport: 'loopback', set });
  } catch (error) {
    expect(error).toMatchObject({ class: 'config' });
    return (error as Error).message;
  }
  throw new Error('it loaded');
}

const HI = 'turns:\n  - say: hi\n';

test.each([
  ['an empty file', '# nothing\n', /^a.yaml:1:1 {2}is empty: add "turns:"/],
  [
    'a bare number',
    `endpointing:\n  min_delay: 500\n${HI}`,
    /^a.yaml:2:14 {2}endpointing.min_delay needs a unit: write 500ms or 0.5s \(got 500\)$/,
  ],
  ['seconds with no unit', `timeout: 1.5\n${HI}`, /write 1500ms or 1.5s/],
  ['a misspelt key', `endpointing:\n  min_dely: 1s\n${HI}`, /^a.yaml:2:3 .*did you mean min_delay\?$/],
  [
    'a misspelt key where own is allowed too',
    `stt:\n  latncy: 1s\n${HI}`,
    /^a.yaml:2:3 .*did you mean latency\?$/,
  ],
  ['a misspelt turns', 'turn:\n  - say: hi\n', /^a.yaml:1:1 .*did you mean turns\?$/],
  ['a misspelt scenarios', 'scenario:\n  - turns: []\n', /^a.yaml:1:1 .*did you mean scenarios\?$/],
  ['a misspelt value', `endpointing: { profile: livkit }\n${HI}`, /^a.yaml:1:25 .*did you mean livekit\?$/],
  [
    'a slip in a later scenario',
    'scenarios:\n  - turns: [{ say: a }]\n  - turns:\n      - sya: b\n',
    /^a.yaml:4:9 {2}turn 1: sya .*did you mean say\?$/,
  ],
  ['a slip in a matrix value', `matrix:\n  timeout: [1s, 2]\n${HI}`, /^a.yaml:2:17 {2}timeout needs a unit/],
  ['an unknown transport', `transports: { lopback: {} }\n${HI}`, /did you mean loopback\?/],
  ['an unquoted colon', 'turns:\n  - say: Time: now\n', /^a.yaml:2:.*double quotes/],
  ['an unquoted comma', 'turns: [{ say: No, sixty }]', /text before the comma/],
  ['a number sign', 'turns:\n  - say: order #42\n', /^a.yaml:2:10 .*reads #42 as a comment/],
  ['a number sign on its own', 'turns:\n  - say: press the # key\n', /reads # key as a comment/],
  ['tabs', 'turns:\n\t- say: hi\n', /^a.yaml:2:1 .*indent with spaces/],
  ['a pause with no unit', 'turns:\n  - say: a [pause 900] b\n', /^a.yaml:2:10 .*write 900ms/],
  ['a misspelt pause', 'turns:\n  - say: a [puase 900ms] b\n', /would be read aloud/],
  ['two actions on a line', 'turns:\n  - say: a\n    silence: 1s\n', /^a.yaml:3:14 .*start a new line/],
  [
    'a missing recording',
    'turns:\n  - play: gone.wav\n    text: hi\n',
    /^a.yaml:2:11 .*gone.wav, but there is no such file/,
  ],
  [
    'a mishearing of nothing',
    'turns:\n  - say: hi\n    mishear: [{ replace: ho, with: he }]\n',
    /^a.yaml:3:/,
  ],
  ['an unknown voice', `caller: { voice: rmss }\n${HI}`, /did you mean rms\?/],
  ['a day that does not exist', `now: 2026-02-30\n${HI}`, /^a.yaml:1:6 {2}now must be a date/],
  ['an unknown time zone', `timezone: Paris\n${HI}`, /Europe\/Paris/],
  ['a missing variable', `required_env: [AUDIOSIM_NOT_SET]\n${HI}`, /AUDIOSIM_NOT_SET, not set/],
  ['what the transport cannot honour', `llm: own\n${HI}`, /transports: \{ loopback: \{ llm: null \} \}/],
  ['a repeated label', `${HI}scenarios: [{ label: x }, { label: x }]`, /"a\/x" is also the id of a.yaml:3/],
  [
    'a brief for lk agent simulate',
    'scenarios: [{ label: x, instructions: be rude }]',
    /needs a model to play the caller, in caller\.model.*127\.0\.0\.1.*OPENAI_API_KEY/,
  ],
  ['an alias of itself', `userdata: &a { b: *a }\n${HI}`, /refers to the value that holds it/],
  ['deep nesting', `userdata: ${'['.repeat(5000)}${']'.repeat(5000)}\n${HI}`, /nests deeper than the limit/],
  ['a line too long', `turns: [{ say: ${'a '.repeat(3000)}}]`, /at most 5000 characters/],
])('%s is refused with its place and fix', (_, content, message) => {
  expect(errorOf(content)).toMatch(message);
});

test('aliases that multiply are refused', () => {
  const levels = Array.from({ length: 12 }, (_, i) => `  k${i + 1}: &k${i + 1} [${`*k${i}, `.repeat(9)}]`);
  expect(errorOf(`userdata:\n  k0: &k0 x\n${levels.join('\n')}\n${HI}`)).toMatch(
    /aliases expand past the limit/,
  );
});

test('a slip in --set names the flag', () => {
  expect(errorOf(HI, ['endpointing.min_dely=1s'])).toMatch(
    /^--set endpointing.min_dely .*did you mean min_delay/,
  );
  expect(errorOf(HI, ['turns.2.say=x'])).toMatch(/turns has 1 items, counted from 1/);
});

test('every fault is listed at once', () => {
  expect(errorOf(`timeout: 5\nseeed: 1\n${HI}`).split('\n')).toHaveLength(2);
});
