import { expect, test, vi } from 'vitest';
import { needsPython } from '../support/python.ts';
import { livekitProject, RULES, TICKETS } from './rig.ts';

needsPython();
vi.setConfig({ testTimeout: 90_000, unstubEnvs: true });

test("the SDK's default VAD and Silero's plugin hear the caller on the virtual clock", async () => {
  for (const vad of ['NOT_GIVEN', 'silero.VAD.load()']) {
    const call = await livekitProject({
      top: 'from livekit.plugins import silero',
      options: `vad=${vad}`,
    }).play(TICKETS);
    expect([call.error, call.failed]).toEqual([null, []]);
    expect(call.session_events).toContainEqual(expect.objectContaining({ event: 'user_state_changed' }));
  }
});

test('a reply that a cough paused is resumed', async () => {
  const cough = {
    sound: 'cough',
    start: { after: 'agent_speaking', by: '900ms' },
    expect: { barge_in: 'resumes' },
  };
  const interruption = { min_duration: '100ms', false_timeout: '1s' };
  const call = await livekitProject().play({
    llm: { rules: RULES },
    interruption,
    turns: [{ say: 'Tell me a story' }, cough],
  });
  expect([call.error, call.failed]).toEqual([null, []]);
});

test('an exception in a hook ends the call, where the SDK would only log it', async () => {
  const top =
    'class Desk(Agent):\n    async def on_user_turn_completed(self, turn_ctx, new_message):\n        raise ValueError("no")';
  const { error } = await livekitProject({ top }).play(TICKETS);
  expect(error).toEqual({ class: 'agent', message: 'the agent crashed at agent_sim.py:10: ValueError: no' });
});

test('handoffs are recorded, and a loop of them is cut at max_handoffs', async () => {
  const top =
    'class Desk(Agent):\n    async def on_enter(self):\n        await asyncio.sleep(0.001)\n        self.session.update_agent(Desk(instructions="Help."))';
  const { play } = livekitProject({ top });
  const limited = await play({ ...TICKETS, max_handoffs: 3 });
  expect(limited.session_events.filter((event) => event.event === 'agent_handoff')).toHaveLength(4);
  expect(limited.failed.map((check) => check.name)).toContain('max_handoffs');
  expect((await play(TICKETS)).error?.message).toContain('handed the call on 100 times');
});

test('a real model is refused unless the scenario says own, and LiveKit credentials are hidden', async () => {
  const options = 'llm=openai.LLM(api_key="none", base_url="http://127.0.0.1:9")';
  const { error } = await livekitProject({ top: 'from livekit.plugins import openai', options }).play(
    TICKETS,
  );
  expect(error).toEqual({ class: 'config', message: expect.stringContaining('the session has its own LLM') });
  vi.stubEnv('LIVEKIT_API_KEY', 'not-for-this-call');
  const { state } = await livekitProject({
    top: 'import os',
    setup: 'state=lambda: "LIVEKIT_API_KEY" in os.environ',
  }).play(TICKETS);
  expect(state).toBe(false);
});

test.for([
  [{ options: 'stt="deepgram/nova-3"' }, 'this model runs in LiveKit Cloud'],
  [{ before: 'get_job_context()' }, 'this needs a LiveKit job'],
] as const)('what only a worker has is a wrong setting, with its line: %j', async ([shape, message]) => {
  const { error } = await livekitProject(shape).play(TICKETS);
  expect(error).toEqual({
    class: 'config',
    message: expect.stringMatching(`^agent_sim.py:\\d+  ${message}`),
  });
});

test('a turn detector that cannot run is an error, never a silent end of turn', async () => {
  const top = `class Broken:
    model = provider = "broken"
    async def supports_language(self, language): return True
    async def predict_end_of_turn(self, chat): raise RuntimeError("no model file")`;
  const { error } = await livekitProject({ top, options: 'turn_handling={"turn_detection": Broken()}' }).play(
    TICKETS,
  );
  expect(error).toEqual({ class: 'infra', message: expect.stringContaining('cannot run (no model file)') });
});

test('key presses reach on_dtmf', async () => {
  const { play } = livekitProject({ before: 'keys = []', setup: 'on_dtmf=keys.append, state=lambda: keys' });
  expect((await play({ timeout: '2s', turns: [{ dtmf: '42#' }] })).state).toEqual(['4', '2', '#']);
});
