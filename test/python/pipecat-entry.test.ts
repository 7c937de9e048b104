import { describe, expect, test } from 'vitest';
import { needsPython } from '../support/python.ts';
import { type BotScenario, type Edits, pipecatBot } from './pipecat-bot.ts';
import { pipecatProject, RULES, TICKETS } from './rig.ts';

needsPython();

const play = (scenario: BotScenario, edits?: Edits, files?: Record<string, string>) =>
  pipecatBot(edits, files).play(scenario);

type Call = Awaited<ReturnType<typeof play>>;
const said = (call: Call) =>
  call.session_events.flatMap((event) =>
    event.event === 'transcript_final' && event.role === 'agent' ? [event.transcript] : [],
  );
const swapped = (call: Call) => call.replaced?.map(({ what }) => what);
const speakOn = (target: string, event: string, text: string) =>
  `@${target}.event_handler("${event}")\nasync def ${event}(_, *args):\n    await worker.queue_frame(TTSSpeakFrame(${text}))\n`;
const HELLO = { llm: { otherwise: 'Okay.' }, turns: [{ say: 'Hello there' }] };
const GREETED = { ...HELLO, first_speaker: 'agent' };

describe('a Pipecat entry', { timeout: 90_000 }, () => {
  test('runs with no key, lists its swaps, and leaves nothing behind for a module', async () => {
    const module = pipecatProject();
    const before = await module.play(TICKETS);
    const call = await play(TICKETS);
    expect([call.error, call.failed]).toEqual([null, []]);
    expect(call.turns[0]!.reply_played).toBe('Reference real 15.');
    expect(swapped(call)).toEqual([
      'transport FastAPIWebsocketTransport (twilio)',
      'STT DeepgramSTTService',
      'LLM OpenAILLMService',
      'TTS CartesiaTTSService',
    ]);
    const after = await module.play(TICKETS);
    expect([after.session_events, after.replaced]).toEqual([before.session_events, undefined]);
    expect((await play(TICKETS)).session_events).toEqual(call.session_events);
  });

  const BARGE_IN = {
    llm: { rules: RULES },
    turns: [
      { say: 'Tell me a story' },
      {
        say: 'Wait, stop that',
        start: { after: 'agent_speaking', by: '900ms' },
        expect: { barge_in: 'yields' },
      },
    ],
  };
  const PAUSE = {
    turns: [{ say: 'My number is four one five [pause 600ms] two two seven', expect: { turns: 1 } }],
  };
  test.for([
    ['interruptions off', BARGE_IN, { 'enable_interruptions=True': 'enable_interruptions=False' }],
    ['a shorter delay', PAUSE, { 'timeout=0.8': 'timeout=0.1' }],
  ] as const)('fails when its file has %s', async ([, scenario, edits]) => {
    const [sound, edited] = [await play(scenario), await play(scenario, edits)];
    expect([sound.status, edited.status]).toEqual(['passed', 'failed']);
  });

  test("does not pass without its tool, and takes the scenario's delay", async () => {
    const call = await play(TICKETS, { 'llm.register_function("reserve", reserve)': '' });
    expect(call.checks).toContainEqual(expect.objectContaining({ name: 'rule_tools', status: 'failed' }));
    expect((await play({ ...PAUSE, endpointing: { min_delay: '300ms' } })).turns[0]!.heard).toHaveLength(2);
  });

  test("waits for a late final as long as the vendor's class says, and a module no longer", async () => {
    const late = { turns: [{ say: 'Please send it to my office on Tuesday', stt: { late: '700ms' } }] };
    const quick = { 'timeout=0.8': 'timeout=0.2' };
    const patient = { ...quick, 'STTService(api': 'STTService(ttfs_p99_latency=1.5, api' };
    const module = pipecatProject({
      before: 'stop = [SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.2)]',
    });
    const calls = [await play(late, quick), await play(late, patient), await module.play(late)];
    expect(calls.map((call) => call.turns[0]!.heard.length)).toEqual([2, 1, 2]);
  });

  test("keeps a subclass's overrides, and warns of one that cannot run", async () => {
    const call = await play(HELLO, {
      '# top': `class Polite(CartesiaTTSService):
    async def run_tts(self, text, context_id):
        async for frame in super().run_tts(text + " Thank you.", context_id):
            yield frame
class Logged(OpenAILLMService):
    async def get_chat_completions(self, context): ...`,
      'tts = CartesiaTTSService': 'tts = Polite',
      'llm = OpenAILLMService': 'llm = Logged',
    });
    expect(call.turns[0]!.reply_played).toBe('Okay. Thank you.');
    expect(call.warnings).toEqual([expect.stringContaining('Logged.get_chat_completions does not run')]);
  });

  test('a segmented STT sends no interim, and a TTS without word times keeps its sample rate', async () => {
    const call = await play(HELLO, {
      '# top':
        'from pipecat.services.openai.stt import OpenAISTTService\nfrom pipecat.services.openai.tts import OpenAITTSService',
      '# parts': `stt, tts = OpenAISTTService(), OpenAITTSService(sample_rate=24000)
@tts.event_handler("on_before_push_frame")
def show(_, frame):
    if isinstance(frame, TTSAudioRawFrame): print("rate", frame.sample_rate)
@stt.event_handler("on_before_push_frame")
def show(_, frame):
    if isinstance(frame, InterimTranscriptionFrame): print("an interim")`,
    });
    expect(call.turns[0]).toMatchObject({ heard: ['Hello there'], reply_played: 'Okay.' });
    expect([call.log.includes('rate 24000'), call.log.includes('an interim')]).toEqual([true, false]);
  });

  test("an STT that detects turns ends them, unless the scenario's keys say otherwise", async () => {
    const flux = {
      '# top': 'from pipecat.services.deepgram.flux.stt import DeepgramFluxSTTService',
      '# parts': 'stt, strategies = DeepgramFluxSTTService(api_key=""), None',
    };
    const own = await play(HELLO, flux);
    expect(own.turns[0]!.reply_played).toBe('Okay.');
    expect(own.turns[0]!.timing.endpoint_ms).toBeLessThan(1000);
    const stated = await play(
      { ...HELLO, endpointing: { turn_detector: 'none', min_delay: '1500ms' } },
      flux,
    );
    expect(stated.turns[0]!.timing.endpoint_ms).toBeGreaterThan(1400);
  });

  test("a phone call has the caller's data and no RTVI client, and Twilio's hang-up ends it", async () => {
    const call = await play(
      { ...TICKETS, first_speaker: 'agent', caller: { attributes: { from_number: 'Alice' } } },
      {
        '# events': `${speakOn('transport', 'on_client_connected', 'f"Hello {runner_args.call_data.from_number}."')}
${speakOn('worker.rtvi', 'on_client_ready', '"Never."')}
async def hang_up(params):
    async with aiohttp.ClientSession() as http:
        await http.post(f"https://api.twilio.com/2010-04-01/Accounts/A/Calls/{runner_args.call_data.call_id}.json", proxy="http://127.0.0.1:1")
llm.register_function("reserve", hang_up)`,
      },
    );
    expect([call.error, said(call), call.ended_by]).toEqual([null, ['Hello Alice.'], 'agent']);
    expect(swapped(call)).toContain('requests to twilio.com');
  });

  test("Daily's transport, built directly, has its events, the body, transcription and no Krisp", async () => {
    const daily = {
      '# top':
        'from pipecat.transports.daily.transport import *\nfrom pipecat.audio.filters.krisp_viva_filter import KrispVivaFilter',
      'await create_transport(runner_args, {"twilio": lambda: FastAPIWebsocketParams(**audio)})':
        'DailyTransport(runner_args.room_url, None, "Bot", DailyParams(**audio, transcription_enabled=True, audio_in_filter=KrispVivaFilter()))',
      'stt, pair.user()': 'pair.user()',
      '# events': `name = runner_args.body["name"]\n${speakOn('transport', 'on_first_participant_joined', 'f"Hello {name}."')}`,
    };
    // Only Pipecat's import needs Daily's native package.
    const files = { 'daily.py': 'def __getattr__(name):\n    return type(name, (), {})\n' };
    const call = await play({ ...GREETED, agent: { metadata: { name: 'Bob' } } }, daily, files);
    expect([call.error, said(call)]).toEqual([null, ['Hello Bob.', 'Okay.']]);
    expect(swapped(call)).toContain('audio filter KrispVivaFilter');
    expect((await play(GREETED, daily, files)).error).toEqual({
      class: 'config',
      message: expect.stringContaining('needs a request body (with name): put it in agent.metadata'),
    });
  });

  test("a module's line fires Daily's event too", async () => {
    const before =
      '@line.event_handler("on_first_participant_joined")\nasync def greet(_, participant):\n    await worker.queue_frame(TTSSpeakFrame(f"Hello {participant[\'id\']}."))';
    expect(said(await pipecatProject({ before }).play(GREETED))[0]).toBe('Hello caller.');
  });

  test('a switcher passes a turn from one LLM to another', async () => {
    const call = await play(
      { ...TICKETS, turns: [...TICKETS.turns, { say: 'Make that two tickets' }] },
      {
        '# top': 'from pipecat.pipeline.llm_switcher import LLMSwitcher',
        '# parts': `second = OpenAILLMService()
second.register_function("reserve", reserve)
async def switch(params):
    await worker.queue_frame(ManuallySwitchServiceFrame(service=second))
    await params.result_callback({"reference": "first"})
llm.register_function("reserve", switch)
llm = LLMSwitcher(llms=[llm, second])`,
      },
    );
    expect(call.turns.map((turn) => turn.reply_played)).toEqual(['Reference first.', 'Reference real 2.']);
  });

  test('an aggregator that commits turns in its own way is answered', async () => {
    const call = await play(HELLO, {
      '# top': `class Own(LLMUserAggregator):
    async def push_aggregation(self):
        if text := self.aggregation_string():
            await self.reset()
            self.context.add_message({"role": "user", "content": text})
            await self.push_context_frame()
        return text`,
      'pair.user()': 'Own(pair.user().context, params=listening)',
    });
    expect(call.turns[0]).toMatchObject({ heard: ['Hello there'], reply_played: 'Okay.' });
  });

  test('a deprecated service is swapped in every call', async () => {
    const top = `import sys, types, typing_extensions
if "vendor_kit" not in sys.modules:
    kit = sys.modules["vendor_kit"] = types.ModuleType("vendor_kit")
    kit.Old = typing_extensions.deprecated("old")(type("Old", (CartesiaTTSService,), {"__module__": "vendor_kit"}))
CartesiaTTSService = sys.modules["vendor_kit"].Old`;
    const calls = [await play(HELLO, { '# top': top }), await play(HELLO, { '# top': top })];
    expect(calls.map((call) => call.turns[0]!.reply_played)).toEqual(['Okay.', 'Okay.']);
  });

  test('an LLM in a branch that never speaks takes no turn', async () => {
    const call = await play(HELLO, {
      '# top': 'from pipecat.pipeline.parallel_pipeline import ParallelPipeline',
      '# parts': `side = LLMContextAggregatorPair(LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer(), user_turn_strategies=UserTurnStrategies(start=[VADUserTurnStartStrategy(enable_interruptions=False)], stop=[SpeechTimeoutUserTurnStopStrategy()])))`,
      'pair.user(), llm, tts, transport.output(), pair.assistant()]':
        'ParallelPipeline([pair.user(), llm, tts, transport.output(), pair.assistant()], [side.user(), OpenAILLMService(), side.assistant()])]',
    });
    expect([call.error, call.failed, call.turns[0]!.heard]).toEqual([null, [], ['Hello there']]);
  });

  test('its traces are not sent', async () => {
    const call = await play(HELLO, {
      '# top': `from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
print(OTLPSpanExporter("http://127.0.0.1:2").export([]))`,
    });
    expect([call.status, call.log]).toEqual(['passed', expect.stringContaining('SUCCESS')]);
    expect(swapped(call)).toContain("OpenTelemetry's trace export");
  });

  test("the state is the flow's", async () => {
    const call = await play(GREETED, {
      '# top': 'from pipecat.flows import FlowManager',
      '# events': `flow = FlowManager(llm=llm, context_aggregator=pair, worker=worker)
@transport.event_handler("on_client_connected")
async def begin(*_):
    flow.state["size"] = "large"
    await flow.initialize({"name": "order", "task_messages": [{"role": "developer", "content": "Greet."}]})`,
    });
    expect(call.state).toEqual({ size: 'large', current_node: 'order' });
  });

  test.for([
    ['config', 'cannot import pyaudio', { '# top': 'import pipecat.transports.local.audio' }],
    ['config', 'has no async def bot(runner_args)', { 'def bot': 'def main' }],
    ['config', 'returned from bot() without running a pipeline', { '# parts': 'return' }],
    [
      'config',
      'own code calls api.openai.com',
      {
        '# parts': 'await aiohttp.ClientSession().get("https://api.openai.com/", proxy="http://127.0.0.1:1")',
      },
    ],
    ['config', 'has no LLMUserAggregator', { 'pair.user(), ': '' }],
    [
      'config',
      'as by push-to-talk',
      {
        '# top': 'from pipecat.turns.user_turn_strategies import ExternalUserTurnStrategies',
        '# parts': 'strategies = ExternalUserTurnStrategies()',
      },
    ],
    ['config', 'asks for input()', { '# parts': 'input()' }],
    [
      'config',
      'needs SHOP_URL, which is not set',
      { '# top': 'if not os.getenv("SHOP_URL"): raise ValueError("SHOP_URL is required")' },
    ],
    ['config', 'needs ROLE, which is not set', { '# parts': 'len(\n    os.getenv("ROLE"))' }],
    ['agent', 'has no len()', { '# parts': 'os.getenv("ROLE")\nlen(None)' }],
    [
      'config',
      'a server that cannot be reached',
      { '# parts': 'await aiohttp.ClientSession().get("http://127.0.0.1:2")' },
    ],
    ['config', 'not written for pipecat-ai', { '# top': 'from pipecat.frames.frames import LongGoneFrame' }],
    [
      'config',
      "AWSAgentCoreProcessor is the bot's LLM",
      {
        '# top':
          'from pipecat.processors.frame_processor import FrameProcessor\nclass AWSAgentCoreProcessor(FrameProcessor): pass',
        '# parts': 'llm = AWSAgentCoreProcessor()',
      },
    ],
    ['agent', 'ZeroDivisionError', { '# parts': '1 / 0' }],
    ['agent', "argument: 'api_key'", { '# parts': 'DeepgramSTTService()' }],
  ] as const)('gives the %s error: %s', async ([kind, message, edits]) => {
    expect((await play(HELLO, edits)).error).toEqual({
      class: kind,
      message: expect.stringContaining(message),
    });
  });
});
