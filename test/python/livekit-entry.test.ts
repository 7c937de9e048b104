import { describe, expect, test, vi } from 'vitest';
import { audiosim } from '../support/cli.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { indented, livekitEntry, type Shape } from './livekit-entry-rig.ts';
import { livekitProject, paused, RULES, TICKETS } from './rig.ts';

needsPython();
vi.setConfig({ testTimeout: 90_000 });

const worker = (...project: Parameters<typeof livekitEntry>) => livekitEntry(...project).play;

const OPENAI = 'from livekit.plugins import openai, silero';
const PHONE = { attributes: { 'sip.phoneNumber': '+15550100' } };
const tool = (body: string) => `class Desk(Agent):
    @function_tool
    async def reserve(self, count: int):
        "Reserves tickets."
        ctx = get_job_context()
${indented(indented(body))}`;

describe('models', () => {
  test('model strings are swapped, whatever .env holds, and the call repeats around a module', async () => {
    const hostile =
      'LIVEKIT_URL=ws://127.0.0.1:9\nLIVEKIT_API_KEY=k\nLIVEKIT_API_SECRET=s\nLIVEKIT_DEV_MODE=1\n';
    const play = worker(
      { before: 'load_dotenv(); seen["url"] = os.getenv("LIVEKIT_URL")' },
      { '.env': hostile },
    );
    const module = livekitProject();
    const moduleFirst = await module.play(TICKETS);
    const first = await play();
    expect(first).toMatchObject({ status: 'passed', state: { url: null } });
    expect(first.turns[0]!.reply_played).toBe('Reference real 15.');
    expect(first.replaced).toEqual([
      { what: 'STT deepgram/nova-3', by: 'the simulated STT' },
      { what: 'LLM openai/gpt-4.1-mini', by: 'the scripted LLM' },
      { what: 'TTS cartesia/sonic-3', by: 'the simulated TTS' },
    ]);
    expect(await module.play(TICKETS)).toEqual(moduleFirst);
    expect(await play()).toEqual(first);
    // The vendor's class is itself again, and wants its key.
    const { error } = await livekitProject({ options: 'llm=inference.LLM("openai/gpt-4.1")' }).play(TICKETS);
    expect(error?.message).toContain('credentials are hidden');
  });

  test("a plugin keeps what it declares, and a subclass of it keeps the agent's code", async () => {
    const result = await worker({
      top: `${OPENAI}
class Counting(openai.LLM):
    def chat(self, **options):
        seen["asked"] = True
        return super().chat(**options)
class Desk(Desk):
    async def tts_node(self, text, settings):
        async for frame in Agent.default.tts_node(self, text, settings):
            seen["rate"] = frame.sample_rate
            yield frame`,
      session: `stt=openai.STT(use_realtime=False), vad=silero.VAD.load(), tts=openai.TTS(), llm=Counting(api_key=os.environ["MY_API_KEY"])`,
      after:
        'session.tts.update_options(voice="nova")\nsession.on("user_input_transcribed", lambda event: seen.update(interim=seen.get("interim") or not event.is_final))',
    })();
    expect(result).toMatchObject({ status: 'passed', state: { asked: true, rate: 24000, interim: false } });
    expect(result.turns[0]!.reply_played).toBe('Reference real 15.');
    expect(result.swapped).toEqual(['STT openai.STT', 'TTS openai.TTS', 'LLM Counting']);
  });

  test('those made for a handoff, in update_options, by a factory and in a fallback adapter too', async () => {
    const result = await worker({
      top: `${OPENAI}
class Cashier(Agent):
    async def on_enter(self):
        self.update_options(stt="assemblyai/universal-streaming")
        self.session.say("Cashier here.")
${tool(`voices = tts.FallbackAdapter([openai.TTS(), inference.TTS("rime/arcana", sample_rate=22050)])
return Cashier(instructions="Pay.", llm=openai.LLM.with_azure(model="m"), tts=voices)`)}`,
    })({
      llm: {
        rules: [
          { ...RULES[0], say: undefined },
          { when: 'thanks', say: 'You are welcome.' },
        ],
      },
      turns: [...TICKETS.turns, { say: 'Many thanks', expect: { reply: { contains: 'welcome' } } }],
    });
    expect(result).toMatchObject({ error: null, failed: [] });
    expect(result.swapped?.slice(3)).toEqual([
      'TTS openai.TTS',
      'TTS rime/arcana',
      'LLM openai.LLM',
      'STT assemblyai/universal-streaming',
    ]);
  });

  test('a plugin that wants more than a key is swapped all the same', async () => {
    const plugin = `from livekit.agents import tts
class TTS(tts.TTS):
    def __init__(self):
        raise ValueError("Application default credentials must be available")
    def synthesize(self, text, **options):
        raise AssertionError`;
    const play = worker({ top: 'import vendor', session: 'tts=vendor.TTS()' }, { 'src/vendor.py': plugin });
    expect((await play()).turns[0]!.reply_played).toBe('Reference real 15.');
  });

  test('what runs only in LiveKit Cloud, or beside the voice, is stood in for', async () => {
    const result = await worker({
      handling: 'turn_detection=inference.TurnDetector(version="v1"), interruption={"mode": "adaptive"}',
      start: `room_options=room_io.RoomOptions(audio_output=False, audio_input=room_io.AudioInputOptions(noise_cancellation=lambda _: None))`,
      after: `await inference.AvatarSession("lemonslice").start(session, room=ctx.room)
player = BackgroundAudioPlayer(ambient_sound=BuiltinAudioClip.OFFICE_AMBIENCE)
await player.start(room=ctx.room, agent_session=session)
await player.play(BuiltinAudioClip.KEYBOARD_TYPING)`,
    })();
    expect(result.turns[0]!.reply_played).toBe('Reference real 15.');
    expect(result.swapped?.slice(3)).toEqual([
      'turn detector turn-detector-v1',
      'adaptive interruption',
      'noise cancellation',
      'avatar inference.AvatarSession',
      'background audio',
    ]);
  });
});

// With this proxy, nothing leaves the machine whatever audiosim does.
const EMBEDS = `import openai
os.environ.update(https_proxy="http://127.0.0.1:2", no_proxy="")
def embed(text):
    return openai.OpenAI().embeddings.create(model="text-embedding-3-small", input=text).data[0].embedding`;

test("the agent's own embeddings and moderations are answered, on the loop or a thread", async () => {
  const result = await worker({
    top: `${EMBEDS}
class Desk(Desk):
    async def on_user_turn_completed(self, turn_ctx, new_message):
        here, there = embed("red wine"), await asyncio.to_thread(embed, "wine red")
        verdict = await openai.AsyncOpenAI().moderations.create(input=new_message.text_content)
        seen.update(size=len(here), same=here == there, flagged=verdict.results[0].flagged)`,
  })();
  expect([result.status, result.state]).toEqual(['passed', { size: 1536, same: true, flagged: false }]);
  expect(result.swapped).toEqual(expect.arrayContaining(["OpenAI's embeddings", "OpenAI's moderation"]));
});

test("requests that steer an avatar are answered, and its vendor's alone", async () => {
  const result = await worker({
    top: `from livekit.agents.voice.avatar import AvatarSession
Face = type("AvatarSession", (AvatarSession,), {"__module__": "livekit.plugins.faces", "avatar_identity": "a", "provider": "faces"})`,
    after: `await Face().start(session, room=ctx.room)
http = utils.http_context.http_session()
seen["pose"] = (await http.post("https://api.faces.invalid/pose")).status
seen["other"] = type((await asyncio.gather(http.get("http://127.0.0.1:2/faces"), return_exceptions=True))[0]).__name__`,
  })();
  expect(result.state).toEqual({ pose: 200, other: 'ClientConnectorError' });
  expect(result.swapped).toContain('requests to api.faces.invalid');
});

describe('the job', () => {
  test('WorkerOptions, prewarm, metadata, the caller, key presses and shutdown callbacks', async () => {
    const play = worker(
      `import asyncio
from livekit.agents import *
class Notes:
    pass
async def read():
    return open("hours.txt").read()
def prewarm(proc):
    proc.userdata["hours"] = asyncio.run(read())
async def entrypoint(ctx):
    notes = Notes()
    await ctx.connect()
    caller = await ctx.wait_for_participant()
    notes.facts = [ctx.proc.userdata["hours"], ctx.job.metadata, caller.attributes["sip.phoneNumber"], ctx.simulation_context()]
    notes.keys = []
    ctx.room.on("sip_dtmf_received", lambda key: notes.keys.append([key.digit, key.code]))
    async def done():
        notes.done = True
    ctx.add_shutdown_callback(done)
    session = AgentSession(llm="openai/gpt-4.1", tts="cartesia/sonic-3", userdata=notes)
    session.on("close", lambda event: setattr(notes, "closed", event.reason))
    await session.start(Agent(instructions="Help."), room=ctx.room)
    await session.generate_reply(instructions="Greet.")
def main():
    cli.run_app(WorkerOptions(entrypoint_fnc=entrypoint, prewarm_fnc=prewarm))
    raise AssertionError
if __name__ == "__main__":
    main()
`,
      { 'hours.txt': 'nine' },
    );
    const scenario = { first_speaker: 'agent', caller: PHONE, timeout: '3s', turns: [{ dtmf: '4#' }] };
    const result = await play({ ...scenario, agent: { metadata: { shop: 7 } } });
    expect(JSON.stringify(result.greeting)).toContain('Hello, how can I help?');
    expect(result.state).toEqual({
      facts: ['nine', '{"shop":7}', '+15550100', null],
      keys: [
        ['4', 4],
        ['#', 11],
      ],
      closed: 'participant_disconnected',
      done: true,
    });
  });

  test("userdata reaches simulation_context, and the agent's verdict fails the call", async () => {
    const play = worker({
      top: `def judge(simulation):
    if simulation.userdata().get("want") != "this":
        simulation.fail("not what was wanted")
async def ended(ctx):
    seen["said"] = len(ctx.make_session_report().chat_history.messages()) > 1`,
      server: 'on_simulation_end=judge, on_session_end=ended',
      before: 'seen["given"] = ctx.simulation_context() and ctx.simulation_context().userdata()',
    });
    expect(await play({ ...TICKETS, userdata: { want: 'this' } })).toMatchObject({
      status: 'passed',
      state: { given: { want: 'this' }, said: true },
    });
    for (const userdata of [{ want: 'that' }, undefined]) {
      expect((await play({ ...TICKETS, userdata })).failed).toMatchObject([{ name: 'agent_verdict' }]);
    }
  });

  test("a simulation keeps production's echo warm-up", async () => {
    const result = await worker({
      session: 'aec_warmup_duration=NOT_GIVEN',
      after: 'await session.room_io.wait_for_ready()\nseen["warm_up"] = session.options.aec_warmup_duration',
    })({ ...TICKETS, userdata: {} });
    expect(result.state).toEqual({ warm_up: 3 });
  });

  test.for([
    'await ctx.delete_room()',
    'await api.LiveKitAPI().room.delete_room(api.DeleteRoomRequest(room=ctx.room.name))',
    'await ctx.transfer_sip_participant(ctx.primary_session.room_io.linked_participant, "tel:+15550199")',
    'ctx.shutdown()',
  ])('%s ends the call', async (statement) => {
    const result = await worker({ top: tool(statement) })({ ...TICKETS, caller: PHONE });
    expect(result).toMatchObject({ error: null, ended_by: 'agent' });
  });

  test('the caller is the one whom an outbound agent dials', async () => {
    const result = await worker({
      start: 'room_options=room_io.RoomOptions(participant_identity="callee")',
      after: `await ctx.add_sip_participant(call_to="+15550123", trunk_id="t", participant_identity="callee")
seen["number"] = (await ctx.wait_for_participant(identity="callee")).attributes["sip.phoneNumber"]`,
    })();
    expect(result).toMatchObject({ status: 'passed', state: { number: '+15550123' } });
  });

  test("a mock may name the tool of an agent that the call does not reach, but not nobody's", async () => {
    const play = worker({
      top: 'class Other(Agent):\n    @function_tool\n    async def refund(self): "Refunds."',
    });
    const mocked = await play({
      ...TICKETS,
      tools: { refund: {}, reserve: { returns: { reference: 'A1' } } },
    });
    expect(mocked).toMatchObject({ error: null, turns: [{ reply_played: 'Reference A1.' }] });
    expect((await play({ ...TICKETS, tools: { refnud: {} } })).error?.message).toContain(
      'did you mean refund?',
    );
  });
});

describe('an edit to the file fails a scenario that passed', () => {
  const bargeIn = {
    llm: { rules: RULES },
    turns: [
      { say: 'Tell me a story' },
      {
        say: 'Wait a moment please',
        start: { after: 'agent_speaking', by: '900ms' },
        expect: { barge_in: 'yields' },
      },
    ],
  };
  const patient = { handling: 'endpointing={"min_delay": 1.5}' };
  const hasty = { handling: 'endpointing={"min_delay": 0.3}' };
  const pause = { turns: [paused(900)] };
  const answered = { ...TICKETS, turns: [{ ...TICKETS.turns[0], expect: { reply: { contains: 'real' } } }] };

  test.for<[string, object, Shape, Shape]>([
    ['interruptions off', bargeIn, {}, { handling: 'interruption={"enabled": False}' }],
    ['a shorter delay', pause, patient, hasty],
    ['a tool removed', answered, {}, { top: 'class Desk(Agent): pass' }],
    ['no audio output', answered, {}, { start: 'room_options=room_io.RoomOptions(audio_output=False)' }],
    ['no audio input', answered, {}, { start: 'room_options=room_io.RoomOptions(audio_input=False)' }],
  ])('%s', async ([, scenario, sound, edited]) => {
    expect(await worker(sound)(scenario)).toMatchObject({ error: null, failed: [] });
    expect((await worker(edited)(scenario)).status).not.toBe('passed');
  });

  test("unless the scenario's own key overrides it", async () => {
    expect((await worker(hasty)({ ...pause, endpointing: { min_delay: '1.5s' } })).status).toBe('passed');
  });
});

test.for<[string, Shape | string, 'config' | 'agent', string | RegExp]>([
  [
    'a missing plugin',
    { top: 'import livekit.plugins.absent' },
    'config',
    'pip install livekit-plugins-absent',
  ],
  ['a missing setting', { before: 'os.environ["SHOP_NAME"]' }, 'config', 'needs SHOP_NAME'],
  [
    'an index that is built at import',
    { top: `${EMBEDS}\nembed("a page")` },
    'config',
    'Build the index first',
  ],
  ['a file with no worker', 'import livekit.agents', 'config', 'starts no LiveKit worker'],
  ['a file of no framework', 'import os', 'config', 'imports neither'],
  [
    'a job with no session',
    { before: 'await asyncio.Event().wait()' },
    'config',
    /still waits at .*agent.py:\d+/,
  ],
  ['a wait for a phone', { before: 'await ctx.wait_for_participant(kind=3)' }, 'config', 'sip.phoneNumber'],
  [
    'a second party',
    { top: tool('await ctx.add_sip_participant(call_to="1", trunk_id="t", participant_identity="boss")') },
    'config',
    'dials a second party',
  ],
  [
    "the agent's own request to a server whose address is a placeholder",
    { before: 'await utils.http_context.http_session().get(os.environ["LIVEKIT_URL"])' },
    'config',
    'own code calls audiosim.invalid',
  ],
  // Neither of these two opens a socket, whatever the guard does.
  [
    'a request to a vendor, though the agent catches the error',
    {
      top: 'import contextlib, http.client',
      after: `with contextlib.suppress(OSError): http.client.HTTPConnection("api.openai.com").putrequest("GET", "/")`,
    },
    'config',
    'own code calls api.openai.com',
  ],
  [
    "any other client's lookup of a vendor",
    {
      top: 'import socket',
      after:
        'socket.getaddrinfo("bedrock-runtime.us-east-1.amazonaws.com", 443, flags=socket.AI_NUMERICHOST)',
    },
    'config',
    'own code calls bedrock-runtime',
  ],
  ['a crash in the entrypoint', { after: '1 / 0' }, 'agent', /agent.py:\d+: ZeroDivisionError/],
  [
    "a wrong keyword for a vendor's model",
    { top: OPENAI, session: 'tts=openai.TTS(apikey="k")' },
    'agent',
    'apikey',
  ],
  [
    'a crash in a shutdown callback',
    { before: 'async def done():\n    1 / 0\nctx.add_shutdown_callback(done)' },
    'agent',
    'ZeroDivisionError',
  ],
])('%s is an error of the right party', async ([, shape, who, message]) => {
  const { error } = await worker(shape)();
  expect(error).toMatchObject({ class: who, message: expect.stringMatching(message) });
});

test("a library's slow import is not a hang", async () => {
  const agent = { entry: 'src/agent.py', python: PYTHON };
  const { dir } = livekitEntry(
    {
      top: 'import sys; sys.path.append(os.path.abspath("site-packages"))',
      after: 'await asyncio.sleep(1)\nimport slow',
    },
    {
      'site-packages/slow.py': 'import threading\nthreading.Event().wait(4)',
      'call.yaml': JSON.stringify({ agent, ...TICKETS }),
    },
  );
  const { stdout } = await audiosim(['run', 'call.yaml'], { cwd: dir, env: { AUDIOSIM_WATCHDOG: '2s' } });
  expect(stdout).toContain('1 passed');
});
