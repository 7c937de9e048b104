import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { runCase } from '../../src/call/run-case.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { describeFailures } from '../../src/report/wording/checks.ts';
import { type Flaw, naiveAgent } from './naive-agent.ts';

/** The built-in agent with these settings, or the naive one, as it is or with one more flaw. */
type Contender = readonly string[] | 'naive' | Flaw;

const PATIENT = ['endpointing.min_delay=1.2s'];

/** The kind, a weak agent, the failure that it shows, and a sound agent or the setting that removes the fault. */
const KINDS: readonly (readonly [number, Contender, RegExp, Contender])[] = [
  [1, [], /turn 1, turns: .*the 900 ms pause outlasted min_delay/, PATIENT],
  [2, [], /tools: .*got reserve\(count: 50\): fifteen was heard as fifty/, ['turns.1.mishear=null']],
  [3, [], /tools: .*heard as 4:15 \(scripted\)/, ['stt.numbers=digits']],
  [4, [], /turn 1, turns: .*the final came \d+ ms after the commit/, PATIENT],
  [5, 'naive', /turn 1, carried_over: .*repeated it[^]*turn 2, carried_over: .*repeated it/, []],
  [6, 'naive', /turn 1, dead_air: .*empty[^]*turn 2, dead_air: .*missing/, []],
  [7, 'naive', /turn 2, dead_air: .*disconnect[^]*turn 3, heard: .*disconnect/, []],
  [8, 'naive', /turn 2, reply: .*a transcript with no speech/, []],
  [9, 'needs the VAD', /turn 2, turns: .*never committed/, []],
  [10, 'attaches late', /heard: .*"Cancel.*lost \(clipped/, []],
  [10, ['channel.late_attach=600ms'], /heard: .*"Cancel.*lost \(clipped/, []],
  [11, 'is deaf while it speaks', /turn 3, heard: .*"No.*lost \(clipped/, []],
  [12, 'naive', /turn 2, heard: .*hang-up/, []],
  [13, ['endpointing.profile=pipecat'], /turn 2, reply: .*cough/, []],
  [14, [], /turn 3, barge_in: .*"Mm-hm" stopped the reply/, ['interruption.min_words=3']],
  [15, 'never clears its audio', /turn 3, yield: .*played on/, []],
  [15, ['channel.outbound.playout_buffer=2s'], /turn 3, yield: .*played on for 2000 ms/, []],
  [16, 'naive', /turn 3, talk_over: .*reply/, []],
  [17, 'naive', /turn 2, state_mismatch: .*the voice gave only silence/, []],
  [18, 'prompts when idle', /reply: .*Are you still there/, []],
  [19, 'keeps a late result for the next turn', /turn 1, reply: [^]*turn 2, reply: .*on its way/, []],
  [20, [], /false_interruptions: .*echoes its own voice/, ['interruption.min_words=1']],
  [21, [], /heard: .*lost \(rate\)/, ['channel.mislabel=null']],
  [22, 'naive', /endpoint: .*muted and sent no frames/, []],
  [23, [], /turn 1, turns: .*stall/, PATIENT],
  [24, 'naive', /false_interruptions: .*key tones/, []],
  [25, 'naive', /endpoint: .*the music held the turn open/, []],
  [26, 'confirms at once', /order: .*agent_state_changed/, []],
  [27, 'passes the call on', /max_handoffs: .*billing/, []],
  [28, 'answers in text', /audio: .*text/, []],
  [29, 'naive', /reply: .*hung up before/, []],
  [
    30,
    [],
    /turn 2, turns: .*800 ms pause[^]*turn 3, endpoint: .*took the line for unfinished/,
    [...PATIENT, 'endpointing.max_delay=1.5s'],
  ],
  [31, [], /reply: .*good time/, ['llm.otherwise=Please call us back.']],
  [32, 'acts on a preflight transcript', /forbidden_tools: .*count: 2/, []],
  [33, 'naive', /reply: .*the LLM failed/, []],
  [34, 'naive', /latency: .*LLM 4\d{3}/, []],
];

const DIR = join(PACKAGE_ROOT, 'catalogue');
const FILES = readdirSync(DIR).sort();

async function failuresOf(number: number, contender: Contender): Promise<string> {
  const isNaive = typeof contender === 'string';
  const agent = isNaive ? naiveAgent(contender === 'naive' ? undefined : contender) : undefined;
  const options = { transport: 'loopback', set: isNaive ? [] : contender, agent };
  const [testCase] = loadCheckedCases([join(DIR, FILES[number - 1]!)], options);
  return describeFailures((await runCase(testCase!, { agent })).result).join('\n');
}

test('the catalogue has one file for each of the 34 kinds, and each is tried below', () => {
  const numbers = Array.from({ length: 34 }, (_, index) => index + 1);
  expect(FILES.map((file) => Number.parseInt(file, 10))).toEqual(numbers);
  expect([...new Set(KINDS.map(([number]) => number))]).toEqual(numbers);
});

test.each(KINDS)(
  'kind %i fails the agent %j for its reason, and passes a sound one',
  async (number, weak, failure, sound) => {
    expect(await failuresOf(number, weak)).toMatch(failure);
    expect(await failuresOf(number, sound)).toBe('');
    // Without that one flaw, the same agent passes.
    if (typeof weak === 'string' && weak !== 'naive') expect(await failuresOf(number, 'naive')).toBe('');
  },
);
