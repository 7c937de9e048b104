import { expect, test } from 'vitest';
import { type AgentContext, defineAgent } from '../../src/index.ts';
import { renderCase } from '../../src/report/terminal/case.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { play } from '../support/play.ts';
import { BOX_OFFICE, check, failures } from './rig.ts';

const ORDER = 'Your order was not cancelled and we will charge your card';

type Context = AgentContext & { send: (pcm: Int16Array) => void; say: (text: string) => Promise<void> };

/** An agent that commits each final, and then does this. */
function agentThat(
  answer: (context: Context, turn: number) => unknown,
  prepare?: (context: AgentContext) => unknown,
) {
  return defineAgent(async (context) => {
    await prepare?.(context);
    const { line, stt, tts, emit } = context;
    const send = (pcm: Int16Array) => line.send({ kind: 'audio', pcm, rateHz: 16_000 });
    const say = async (text: string) => send((await tts.say(text)).pcm);
    let turns = 0;
    const ears = stt.open((event) => {
      if (event.kind !== 'final') return;
      emit({ event: 'turn_committed', transcript: event.text, reason: 'silence' });
      void answer(Object.assign(Object.create(context), { send, say }), ++turns);
    });
    line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm));
    return { observes: ['transcripts', 'commits', 'tools'] };
  });
}

function call(agent: ReturnType<typeof defineAgent>, stated: object = {}, rest: object = {}) {
  return play(
    { first_speaker: 'caller', timeout: '6s', turns: [{ say: 'Hello', expect: stated }], ...rest },
    { agent },
  );
}

const withoutNot = agentThat(async ({ tts, send }) => {
  const { pcm, words } = await tts.say(ORDER);
  send(pcm.fill(0, words[3]!.start, words[3]!.end));
});

test('one word that never left the agent fails, and the terminal marks it', async () => {
  const result = await call(withoutNot, { reply: { contains: 'charge' } });
  expect(check(result, 'speech', 1)).toMatchObject({
    cause: 'words_missing',
    why: `the agent's audio lacks "not"`,
  });
  const shown = renderCase(result, { width: 200, color: false, logs: [], again: null, verbose: true });
  expect(shown).toContain('Your order was [never arrived: not] cancelled');
});

test("words that the line loses are not the agent's fault, and the line does not hide the agent's", async () => {
  const channel = { outbound: { loss: { rate: 0.3, burst: 15 } } };
  const sound = await call(
    agentThat(({ say }) => say(ORDER)),
    {},
    { channel },
  );
  expect(sound.turns[0]!.reply_unheard?.length).toBeGreaterThan(0);
  expect(failures(sound)).toEqual([]);
  expect(failures(await call(withoutNot, {}, { channel }))).toEqual(['speech@1']);
});

test("only tts: own takes the agent's word for what it said, says so, and not for static", async () => {
  const saying = (pcm: Int16Array) =>
    agentThat(({ send, emit }) => {
      send(pcm);
      emit({ event: 'transcript_final', role: 'agent', transcript: ORDER });
    });
  const { pcm } = speak([ORDER], { voice: 'awb' });
  const stated = { reply: { contains: 'not cancelled' } };
  expect(check(await call(saying(pcm), stated), 'reply', 1)).toMatchObject({
    status: 'failed',
    cause: 'no_evidence',
  });
  const own = await call(saying(pcm), stated, { tts: 'own' });
  expect(own).toMatchObject({ status: 'passed', turns: [{ reply_from_text: true }] });
  const swapped = pcm.map((sample) => (sample << 8) | ((sample >> 8) & 255));
  expect(check(await call(saying(swapped), {}, { tts: 'own' }), 'speech', 1)?.cause).toBe('static');
});

test('a phrase that was made once, ahead of the call, is heard each time that it is played', async () => {
  let stock: Int16Array;
  const agent = agentThat(
    ({ send }) => send(stock),
    async ({ tts }) => ({ pcm: stock } = await tts.say('One moment please')),
  );
  const line = { say: 'Hello', expect: { reply: { contains: 'moment' } } };
  expect(failures(await call(agent, {}, { turns: [line, line] }))).toEqual([]);
});

test('silence fails, also beside a check that only forbids words, unless the scenario allows it', async () => {
  const mute = agentThat(() => {});
  expect(failures(await call(mute))).toEqual(['answer@1']);
  expect(failures(await call(mute, { reply: { not_contains: 'sorry' } }))).toEqual(['answer@1']);
  for (const reply of ['none', 'any']) expect(failures(await call(mute, { reply }))).toEqual([]);
  const llm = { rules: [{ when: 'hello', call: { name: 'log' } }] };
  expect(failures(await play({ llm, tools: { log: {} }, turns: [{ say: 'Hello' }] }))).toEqual([]);
});

test('a wait that the caller gave up on passes no upper limit, and meets a lower one', async () => {
  const mute = agentThat(() => {});
  const capped = check(await call(mute, { dead_air: { max: '30s' } }), 'dead_air', 1);
  expect(capped).toMatchObject({ status: 'failed', measured: { at_least: true, max: 30_000 } });
  expect(check(await call(mute, { dead_air: { min: '2s' } }), 'dead_air', 1)?.status).toBe('passed');
});

test('a hang-up passes where it is stated, or a tool that is there for it was called', async () => {
  const hangingUp = (tool: string) =>
    agentThat(async ({ say, sleep, tools, line }) => {
      await say('Goodbye');
      await tools.call({ name: tool, arguments: {} }, () => sleep(1500));
      line.send({ kind: 'hangup' });
    });
  expect(failures(await call(hangingUp('look_up')))).toEqual(['ended_by']);
  expect(failures(await call(hangingUp('look_up'), {}, { expect: { ended_by: 'agent' } }))).toEqual([]);
  expect(failures(await call(hangingUp('end_call')))).toEqual([]);
});

test('the caller lingers for three seconds, or as long as the scenario says', async () => {
  const late = agentThat(async ({ say, sleep, tools }) => {
    await say('Done');
    await sleep(3000);
    await tools.call({ name: 'charge', arguments: {} }, () => 1);
  });
  expect(failures(await call(late, { tools: [] }))).toEqual(['tools@1']);
  expect(failures(await call(late, { tools: [] }, { linger: '1s' }))).toEqual([]);
});

test('a failure on purpose stays a call, and a crash passes only where it is stated', async () => {
  const throwing = (error: Error) =>
    agentThat(async ({ tools, say }) => {
      await tools.call({ name: 'charge', arguments: {} }, () => Promise.reject(error)).catch(() => {});
      await say('Sorry');
    });
  const declined = throwing(Object.assign(new Error('Card declined'), { name: 'ToolError' }));
  const crashing = throwing(new TypeError('db is undefined'));
  const tools = (entry: object) => ({ tools: [{ name: 'charge', ...entry }] });
  expect(failures(await call(declined, tools({})))).toEqual([]);
  expect(failures(await call(declined, tools({ fails: 'declined' })))).toEqual([]);
  expect(failures(await call(declined, tools({ fails: false })))).toEqual(['tools@1']);
  expect(failures(await call(crashing, tools({})))).toEqual(['tools@1', 'tool_errors@1']);
  expect(failures(await call(crashing, tools({ fails: true })))).toEqual([]);
  expect(failures(await call(crashing, {}, { tools: { charge: { fails: 'down' } } }))).toEqual([]);
  expect(failures(await call(crashing, {}, { expect: { forbidden_tools: ['charge'] } }))).toContain(
    'forbidden_tools',
  );
});

test.each([
  [1, 'failed'],
  [2, 'passed'],
  [{ min: 3 }, 'failed'],
  [{ max: 2 }, 'passed'],
  [0, 'failed'],
])('two calls against times: %j have %s', async (times, status) => {
  const line = { say: 'Two tickets' };
  const result = await play({
    ...BOX_OFFICE,
    turns: [line, line],
    expect: { required_tools: [{ name: 'reserve', times }] },
  });
  expect(check(result, 'required_tools')?.status).toBe(status);
});

test('a tool that the caller hangs up on is no fault, and does not count as called', async () => {
  const turns = [{ say: 'A refund' }, { hangup: true, start: { after: 'tool_started', by: '2s' } }];
  expect(failures(await play({ ...BOX_OFFICE, turns }))).toEqual([]);
  expect(failures(await play({ ...BOX_OFFICE, turns, expect: { required_tools: ['look_up'] } }))).toEqual([
    'required_tools',
  ]);
});

test('a forbidden tool that the agent lacks is pointed out', async () => {
  const { warnings } = await play({
    ...BOX_OFFICE,
    turns: [{ say: 'Hello' }],
    expect: { forbidden_tools: ['reserv', 'look_up'] },
  });
  expect(warnings).toEqual([expect.stringMatching(/names reserv, .* did you mean reserve\?/)]);
});

test('a known failure covers only the turns that it names, and warns where it names none', async () => {
  const turns = [1, 2].map(() => ({ say: 'Hello', expect: { reply: { contains: 'nope' } } }));
  const known = (turn?: unknown) =>
    play({ turns, known_failure: { reason: 'wrong', checks: 'reply', turn } });
  expect(check(await known(1), 'known_failure')?.actual).toBe('a failure of reply in turn 2');
  expect((await known([1, 2])).status).toBe('known_failure');
  expect(await known()).toMatchObject({
    status: 'known_failure',
    warnings: [expect.stringContaining('turns 1 and 2')],
  });
});

test('a call in which every line was skipped fails', async () => {
  expect(failures(await play({ turns: [{ say: 'Hello', if: { reply: { contains: 'helo' } } }] }))).toEqual([
    'start',
  ]);
});

test('turns takes a range', async () => {
  const split = (turns: object) =>
    play({ turns: [{ say: 'No thanks [pause 800ms] no need', expect: { turns } }] });
  expect(failures(await split({ min: 1 }))).toEqual([]);
  expect(check(await split({ max: 1 }), 'turns', 1)).toMatchObject({
    expected: 'at most 1 turn',
    actual: '2',
  });
});

test('the figures of a split add up to the delay, when the pause alone is shorter', async () => {
  const { why } = check(
    await play({ turns: [{ say: 'four one five [pause 460ms] two two seven' }] }),
    'turns',
    1,
  )!;
  expect(why).toMatch(/^the 460 ms pause, and 40 ms in which the VAD .* outlasted min_delay \(500 ms\)$/);
});

test('words that min_words held back are dropped, not late, and the failure names the setting', async () => {
  const over = {
    say: 'Stop now',
    start: { after: 'agent_speaking', by: '500ms' },
    expect: { barge_in: 'yields' },
  };
  const result = await play({
    ...BOX_OFFICE,
    interruption: { min_words: 3 },
    turns: [{ say: 'Your hours' }, over],
  });
  expect(check(result, 'barge_in', 2)).toMatchObject({
    cause: 'min_words',
    why: expect.stringContaining('2 words'),
  });
  expect(result.turns[1]!.edits.map(({ cause }) => cause)).toEqual(['dropped', 'dropped']);
});
