import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pythonAgent } from '../../src/agents/python/python-agent.ts';
import { LIVEKIT_PYTHON_MODULE } from '../../src/cli/templates/livekit-python.ts';
import { PIPECAT_MODULE } from '../../src/cli/templates/pipecat.ts';
import type { HostedAgent } from '../../src/contracts/agent.ts';
import type { Line } from '../../src/contracts/line.ts';
import { needsPython, playModule, pythonProject } from '../support/python.ts';
import { livekitProject, paused, pipecatProject, RULES, TICKETS } from './rig.ts';

needsPython();

describe.for([
  ['LiveKit', livekitProject, LIVEKIT_PYTHON_MODULE, 'Yes, that works.'],
  ['Pipecat', pipecatProject, PIPECAT_MODULE, 'What is my balance?'],
] as const)('on %s', { timeout: 90_000 }, ([, project, template, finishedLine]) => {
  test('the module that init writes greets and answers, with nothing in the log', async () => {
    const llm = { greeting: 'Hello there. How can I help?', otherwise: 'You said {heard}.' };
    const notes: string[] = [];
    const call = await pythonProject(template).play(
      { first_speaker: 'agent', llm, turns: [{ say: 'good morning' }] },
      {
        onCall: ({ trace }) => trace.onEntry((entry) => entry.kind === 'note' && notes.push(entry.note.note)),
      },
    );
    const beforeCaller = notes.slice(0, notes.indexOf('line')).filter((note) => note.startsWith('llm_'));
    expect(beforeCaller).toEqual(['llm_prompt', 'llm_started', 'llm_finished']);
    expect([call.error, call.failed, call.log]).toEqual([null, [], '']);
    const said = call.session_events.filter(
      (event) => event.event === 'transcript_final' && event.role === 'agent',
    );
    expect(said).toMatchObject([{ transcript: llm.greeting }, { transcript: 'You said good morning.' }]);
    expect(call.turns[0]!.reply_played).toBe('You said good morning.');
  });

  test('fifteen heard as fifty reaches the real tool as 50', async () => {
    const turns = [{ say: 'I need fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }] }];
    const [turn] = (await project().play({ ...TICKETS, turns })).turns;
    expect(turn!.tool_calls).toMatchObject([
      { name: 'reserve', arguments: { count: 50 }, result: { reference: 'real 50' } },
    ]);
    expect(turn!.reply_played).toBe('Reference real 50.');
  });

  test("the scenario's mock wins over the module's, and null clears both", async () => {
    const { play } = project({ setup: 'tools={"reserve": lambda count: {"reference": f"module {count}"}}' });
    const replyWith = async (tools: object) => (await play({ ...TICKETS, tools })).turns[0]!.reply_played;
    expect(await replyWith({})).toBe('Reference module 15.');
    expect(await replyWith({ reserve: { takes: '800ms', returns: { reference: 'A7' } } })).toBe(
      'Reference A7.',
    );
    expect(await replyWith({ reserve: { fails: 'sold out' } })).toBe('It failed: sold out.');
    expect(await replyWith({ reserve: null })).toBe('Reference real 15.');
  });

  test('a tool that raises is a tool error with its traceback in the log', async () => {
    const call = await project({ setup: 'tools={"reserve": lambda: 1 / 0}' }).play(TICKETS);
    expect(call.error).toBeNull();
    expect(call.turns[0]!.tool_calls).toMatchObject([{ error: 'division by zero' }]);
    expect(call.log).toContain('File "agent_sim.py"');
  });

  test('a mock or a rule under a wrong name is refused with the right one', async () => {
    const { play } = project();
    const mocked = await play({ ...TICKETS, tools: { reserv: {} } });
    expect(mocked.error?.message).toContain(
      'tools.reserv mocks a tool that no agent of this call had: did you mean reserve?',
    );
    const called = await play({
      ...TICKETS,
      llm: { rules: [{ when: 'tickets', call: { name: 'reserv' } }] },
    });
    expect(called.error).toEqual({
      class: 'config',
      message: expect.stringContaining('did you mean reserve?'),
    });
  });

  test('userdata, now and the caller reach the module, and state comes back', async () => {
    const { play } = project({ setup: 'state=lambda: [parts.userdata, parts.now, parts.caller.attributes]' });
    const world = {
      userdata: { tier: 2 },
      now: '2026-06-12T09:00:00Z',
      timezone: 'Asia/Tokyo',
      caller: { attributes: { a: 'b' } },
    };
    expect((await play({ ...TICKETS, ...world })).state).toEqual([
      { tier: 2 },
      '2026-06-12T18:00:00+09:00',
      { a: 'b' },
    ]);
  });

  test('min_delay decides whether a pause splits the turn, and when it is committed', async () => {
    const { play } = project();
    expect((await play({ turns: [paused(200)] })).turns[0]!.heard).toHaveLength(1);
    expect((await play({ turns: [paused(1000)] })).turns[0]!.heard).toHaveLength(2);
    const [turn] = (await play({ endpointing: { min_delay: '1500ms' }, turns: [paused(1000)] })).turns;
    expect(turn!.heard).toHaveLength(1);
    expect(Math.abs(turn!.timing.endpoint_ms! - 1500)).toBeLessThan(40);
  });

  test('a scripted end_of_turn makes the agent wait for max_delay', async () => {
    const endpointing = { turn_detector: 'scripted', max_delay: '2s' };
    const turns = [{ say: 'Let me think', end_of_turn: 0.1 }, { say: 'That is all' }];
    const [unsure, sure] = (await project().play({ endpointing, turns })).turns;
    expect([unsure!.commits[0]!.reason, sure!.commits[0]!.reason]).toEqual(['max_delay', 'silence']);
    expect(Math.abs(unsure!.timing.endpoint_ms! - 2000)).toBeLessThan(40);
  });

  test("the framework's own turn detector runs, the same way twice", async () => {
    const { play } = project();
    // Smart Turn is quantised, and a middling score moves by 0.3 or more with the kernels that run it.
    // Its two lines score 0.99 and 0.01 with its kernels fused or not, and with a bit of dither.
    const scenario = {
      endpointing: { turn_detector: 'own' },
      turns: [{ say: finishedLine }, { say: 'I would like to, um' }],
    };
    const [first, second] = [await play(scenario), await play(scenario)];
    expect([first.error, first.failed]).toEqual([null, []]);
    expect(first.turns[0]!.timing.endpoint_ms).toBeLessThan(450);
    expect(first.turns[1]!.timing.endpoint_ms).toBeGreaterThan(2000);
    expect(second.session_events).toEqual(first.session_events);
  });

  test('a barge-in stops the reply, unless it has fewer than min_words', async () => {
    const { play } = project();
    const turns = (barge_in: string) => [
      { say: 'Tell me a story' },
      { say: 'Wait, stop that', start: { after: 'agent_speaking', by: '900ms' }, expect: { barge_in } },
    ];
    const cut = await play({ llm: { rules: RULES }, turns: turns('yields') });
    expect(cut.failed).toEqual([]);
    const kept = cut.session_events.find(
      (event) => event.event === 'transcript_final' && event.role === 'agent',
    );
    expect(kept).toMatchObject({ transcript: expect.stringMatching(/^Once upon a time[a-z ]{0,25}$/) });
    expect(
      (await play({ llm: { rules: RULES }, interruption: { min_words: 6 }, turns: turns('continues') }))
        .failed,
    ).toEqual([]);
  });

  test('a recogniser that disconnects and a voice that fails are errors that the call outlives', async () => {
    const turns = [
      { say: 'Hello', stt: { disconnect: true } },
      { say: 'Hello again', tts: { fault: 'fails' } },
      { say: 'Still there' },
    ];
    const call = await project().play({ timeout: '8s', turns });
    expect(call.error).toBeNull();
    expect(call.session_events.filter((event) => event.event === 'error').slice(0, 2)).toMatchObject([
      { source: 'stt' },
      { source: 'tts' },
    ]);
    expect(call.turns[2]!.reply_played).toBe('Sorry, could you say that again?');
  });

  test('a typed turn is answered as a spoken one is', async () => {
    const { dir } = project();
    const module = pythonAgent(join(dir, 'agent_sim.py'));
    const agent: HostedAgent = {
      start: (line, call) => {
        const onPacket: Line['onPacket'] = (listener) => {
          line.onPacket(listener);
          listener({ kind: 'text', text: 'two tickets' });
        };
        return module.start({ send: (packet) => line.send(packet), onPacket }, call);
      },
    };
    const call = await playModule('agent_sim.py', { ...TICKETS, turns: [{ silence: '3s' }] }, { dir, agent });
    expect(call.session_events).toContainEqual(
      expect.objectContaining({ role: 'agent', transcript: 'Reference real 2.' }),
    );
  });

  test('a misspelt key of the setup is refused', async () => {
    const { error } = await project({ setup: 'sate=lambda: 1' }).play(TICKETS);
    expect(error?.message).toContain('returned the unknown key sate: did you mean state?');
  });
});
