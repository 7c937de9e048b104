import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { checkup } from '../../src/checkup/checkup.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { runAll } from '../livekit/calls.ts';
import { entries, workerFile } from '../livekit/entry-rig.ts';
import { livekitEntry } from '../python/livekit-entry-rig.ts';
import { pipecatBot } from '../python/pipecat-bot.ts';
import { livekitProject, paused, pipecatProject } from '../python/rig.ts';
import { folderWith } from '../support/cli.ts';
import { needsTime } from '../support/needs.ts';
import { casesOf } from '../support/play.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { BARGE_IN, RULES } from './bridges.ts';

const SOLD_OUT = `class Desk(Agent):
    @function_tool
    async def reserve(self, count: int):
        "Reserves tickets."
        raise ToolError("sold out")`;
const SLOW = { timeout: 180_000 };
/** Each agent here waits 1.2 s for the end of a turn, so the pause must not split its line. */
const SCENARIO = {
  first_speaker: 'caller',
  linger: '1s',
  llm: { rules: RULES, otherwise: 'Noted.' },
  tools: { reserve: { returns: { reference: 'A7' } } },
  turns: [
    { say: 'I need fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }], transcript: [] },
    paused(900),
    ...BARGE_IN,
  ],
};
const TICKETS = { ...SCENARIO, turns: SCENARIO.turns.slice(0, 1) };

function expectTickets({ error, checks, turns }: CaseResult): void {
  expect([error, checks.filter(({ status }) => status !== 'passed')]).toEqual([null, []]);
  expect(turns[0]).toMatchObject({
    heard: ['I need fifty tickets'],
    reported: ['I need fifteen tickets'],
    tool_calls: [{ name: 'reserve', arguments: { count: 50 } }],
    reply_played: 'Reference A7.',
  });
}

function expectWhole(call: CaseResult): void {
  expectTickets(call);
  expect(call.turns.slice(1)).toMatchObject([
    { reply_played: 'Noted.' },
    { reply_cut_off: true },
    { heard: ['Please stop now'], reply_played: 'Stopping.' },
  ]);
}

describe('LiveKit for Node', SLOW, () => {
  needsTime();
  const top = "import * as openai from '@livekit/agents-plugin-openai';";
  const model = (options: string) =>
    `stt: undefined, llm: new openai.realtime.RealtimeModel({ ${options} }),`;
  const patient = "turnDetection: { type: 'server_vad', silence_duration_ms: 1200 }";
  const COUNT = "parameters: { type: 'object', properties: { count: { type: 'number' } } }";
  const worker = (session: string) =>
    workerFile({ top, session }).replace("'Reserves.',", `'Reserves.', ${COUNT},`);
  const project = entries({
    speaks: [worker(`${model(patient)} tts: undefined, turnHandling: {}`), SCENARIO],
    writes: [worker(`${model("modalities: ['text']")} turnHandling: {}`), TICKETS],
  });

  test("an entry's model keeps its settings, and the call repeats", async () => {
    const [first, writes, again] = await project.play(['speaks', 'writes', 'speaks']);
    expectWhole(first!);
    expect(again).toEqual(first);
    expectTickets(writes!);
    expect(writes!.replaced).toContainEqual({ what: 'TTS cartesia/sonic-3', by: 'the simulated TTS' });
  });

  test('a module is handed one', async () => {
    const module = `import { llm, voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';
const tools = [llm.tool({ name: 'reserve', description: 'Reserves.', ${COUNT}, execute: async () => '' })];
export default livekitAgent(({ realtime }) => ({
  session: new voice.AgentSession({ llm: realtime() }),
  agent: new voice.Agent({ instructions: 'Help.', tools }),
}));`;
    const dir = folderWith({ 'package.json': '{}', 'agent.sim.ts': module });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
    const [call] = await runAll(casesOf({ ...TICKETS, agent: { module: 'agent.sim.ts' } }, { dir }));
    expectTickets(call!.result);
  });
});

describe('LiveKit for Python', SLOW, () => {
  needsPython();
  const top =
    'from livekit.plugins import openai\nfrom openai.types.realtime.realtime_audio_input_turn_detection import ServerVad';
  const waiting = (ms: number) =>
    livekitEntry({
      top: `${top}
${SOLD_OUT}`,
      handling: 'turn_detection="realtime_llm"',
      session: `stt=None, tts=None, llm=openai.realtime.RealtimeModel(turn_detection=ServerVad(type="server_vad", silence_duration_ms=${ms}))`,
    });

  test("an entry's model keeps its settings, and the call repeats around a module's", async () => {
    const { play } = waiting(1200);
    const first = await play(SCENARIO);
    expectWhole(first);
    expectTickets(
      await livekitProject({ options: 'stt=None, tts=None, llm=parts.realtime(), turn_handling={}' }).play(
        TICKETS,
      ),
    );
    expect(await play(SCENARIO)).toEqual(first);
    const failing = { ...TICKETS, llm: { rules: [{ ...RULES[0], on_error: 'It is {error}.' }] }, tools: {} };
    expect((await play(failing)).turns[0]!.reply_played).toBe('It is sold out.');
  });

  test("the model ends the turns unless the agent's own settings take them", async () => {
    const model = 'stt=None, tts=None, llm=openai.realtime.RealtimeModel()';
    const reasonWith = async (handling: string) => {
      const source = readFileSync(join(livekitEntry({ top, session: model }).dir, 'src/agent.py'), 'utf8');
      const call = await livekitEntry(source.replace('turn_handling=handling', handling)).play(TICKETS);
      expectTickets(call);
      return call.turns[0]!.commits[0]!.reason;
    };
    expect(await reasonWith('turn_handling={}')).toBe('silence');
    expect(await reasonWith('turn_handling=handling')).toBe('unknown');
  });

  test("the checkup leaves out what cannot apply, and names the model's option", async () => {
    const options = { transport: 'loopback', cwd: waiting(400).dir, set: [`agent.python=${PYTHON}`] };
    const { findings } = await checkup('src/agent.py', { ...options, filter: ['1', '4', '17', '22', '25'] });
    expect(findings).toMatchObject([
      { number: 28, status: 'passed' },
      {
        status: 'failed',
        fix: expect.stringMatching(/400 ms.*RealtimeModel's turn_detection.silence_duration_ms/),
        tried: 'With that setting it passes.',
      },
      { status: 'not_run', cause: expect.stringContaining('fault of an STT') },
      { status: 'not_run', cause: expect.stringContaining('fault of a TTS') },
      // A muted track in a room goes on sending silence.
      { number: 22, status: 'passed' },
      { status: 'not_run', cause: expect.stringContaining('only at the vendor') },
    ]);
  });
});

describe('Pipecat', SLOW, () => {
  needsPython();
  const bot = (top: string, service: string) =>
    pipecatBot({
      '# top': `${top}\nfrom pipecat.adapters.schemas.function_schema import FunctionSchema`,
      'OpenAILLMService()': service,
      ', user_turn_strategies=strategies': '',
      'LLMContext()':
        'LLMContext([{"role": "developer", "content": "Greet."}], [FunctionSchema("reserve", "Reserves.", {}, [])])',
      'stt, pair.user(), llm, tts,': 'pair.user(), llm,',
      '# events': 'await worker.queue_frame(LLMRunFrame())',
    });
  const GREETED = { ...SCENARIO, first_speaker: 'agent' };

  test("OpenAI's service runs whole, and the call repeats around a module's", async () => {
    const hearing =
      'AudioInput(transcription=InputAudioTranscription(), turn_detection=TurnDetection(silence_duration_ms=1200))';
    const { play } = bot(
      'from pipecat.services.openai.realtime.events import *\nfrom pipecat.services.openai.realtime.llm import OpenAIRealtimeLLMService as Service',
      `Service(api_key=None, settings=Service.Settings(session_properties=SessionProperties(audio=AudioConfiguration(input=${hearing}))))`,
    );
    const first = await play(GREETED);
    expectWhole(first);
    const module = pipecatProject({
      before: 'llm = parts.realtime()\nparts = dataclasses.replace(parts, stt=Through(), tts=Through())',
      top: THROUGH,
      setup: '',
    });
    expect(
      (await module.play({ ...TICKETS, turns: [{ say: 'Please stop' }] })).turns[0]!.reply_played,
    ).toContain('Stopping.');
    expect((await play(GREETED)).session_events).toEqual(first.session_events);
  });

  test("Gemini's service runs whole", async () => {
    const { play } = bot(
      'from pipecat.services.google.gemini_live.llm import GeminiLiveLLMService as Service, GeminiVADParams',
      'Service(api_key=None, settings=Service.Settings(vad=GeminiVADParams(silence_duration_ms=1200)))',
    );
    expectWhole(await play(GREETED));
  });
});

const THROUGH =
  'import dataclasses\nfrom pipecat.processors.filters.identity_filter import IdentityFilter as Through';
