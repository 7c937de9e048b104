import { beforeAll, describe, expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { type Call, entries, RESERVE } from './entry-rig.ts';

const OPENAI = "import * as openai from '@livekit/agents-plugin-openai';";
const SERVER_SDK = "import { SipClient } from 'livekit-server-sdk';";
const SIP =
  'new SipClient(process.env.LIVEKIT_URL, process.env.LIVEKIT_API_KEY, process.env.LIVEKIT_API_SECRET)';
const PHONE = { attributes: { 'sip.phoneNumber': '+15550100' } };
const SECRET = 'sk-test-0123456789abcdefghij';
// With this dispatcher, nothing leaves the machine whatever audiosim does.
const EMBEDS = `const embed = async () => (await fetch('https://api.openai.com/v1/embeddings', {
  method: 'POST', body: '{"model":"text-embedding-3-small","input":"wine"}', dispatcher: { dispatch() { throw new Error('sent'); } },
})).json();`;
const HANG_UP = { turns: [{ hangup: true }] };
const ENDED = { caller: PHONE, turns: [{ say: 'Two tickets' }] };
const JUDGED = {
  hooks: `onSimulationEnd(simulation) { if (simulation.userdata().want !== 'this') simulation.fail('not wanted'); },
onSessionEnd(ctx) { seen.report = ctx.makeSessionReport().room; },`,
  before: 'seen.given = ctx.simulationContext()?.userdata();',
};
const BARGE_IN = {
  llm: {
    rules: [{ when: 'menu', say: 'We have soup, salad, bread, cheese and many kinds of cake.' }, RESERVE],
  },
  turns: [
    { say: 'The menu' },
    {
      say: 'Two tickets for tonight',
      start: { after: 'agent_speaking', by: '900ms' },
      expect: { barge_in: 'yields' },
    },
  ],
};
const PAUSED = { turns: [{ say: 'Two [pause 700ms] tickets', expect: { turns: 1 } }] };
const UNREACHED = {
  top: "const refunds = () => llm.tool({ name: 'refund', description: '', execute() {} });",
};

const CALLS = {
  plugins: [
    {
      top: `${OPENAI}
class Counting extends openai.LLM { chat(options) { seen.asked = true; return super.chat(options); } }
const voices = new openai.TTS();`,
      session: 'stt: new openai.STT({ useRealtime: false }), tts: voices, llm: new Counting()',
      after: `voices.updateOptions({ voice: 'nova' });
session.on('user_input_transcribed', ({ isFinal }) => (seen.interim ||= !isFinal));
seen.rate = (await voices.synthesize('Hello').collect()).sampleRate;`,
    },
    // The SDK's VAD overwrites the first 500 ms of what it hands on, which it takes for padding.
    { endpointing: {}, turns: [{ silence: '600ms' }, { say: 'Two tickets' }] },
  ],
  handoff: [
    {
      top: `${OPENAI}
class Cashier extends voice.Agent {
  async onEnter() { await this.updateOptions({ stt: 'assemblyai/universal-streaming' }); this.session.say('Cashier.'); }
}`,
      tool: `const ttsInstances = [new openai.TTS(), new inference.TTS({ model: 'rime/arcana', sampleRate: 48000 })];
const models = { tts: new tts.FallbackAdapter({ ttsInstances }), llm: openai.LLM.withGroq() };
return llm.handoff({ agent: new Cashier({ instructions: 'Pay.', ...models }) });`,
    },
    {
      llm: {
        rules: [
          { ...RESERVE, say: undefined },
          { when: 'thanks', say: 'You are welcome.' },
        ],
      },
      turns: [{ say: 'Two tickets' }, { say: 'Many thanks', expect: { reply: { contains: 'welcome' } } }],
    },
  ],
  cloud: [
    {
      handling:
        "turnDetection: new inference.TurnDetector({ version: 'v1' }), interruption: { mode: 'adaptive' }",
      start:
        "inputOptions: { noiseCancellation: { moduleId: 'nc' } }, outputOptions: { audioEnabled: false }",
      after: `await new inference.AvatarSession({ model: 'lemonslice' }).start(session, ctx.room);
const player = new voice.BackgroundAudioPlayer({ ambientSound: voice.BuiltinAudioClip.OFFICE_AMBIENCE });
await player.start({ room: ctx.room, agentSession: session });
await player.play(voice.BuiltinAudioClip.KEYBOARD_TYPING).waitForPlayout();`,
    },
  ],
  main: [
    `import { cli, ServerOptions } from '@livekit/agents';
import { fileURLToPath } from 'node:url';
if (process.argv[1] === fileURLToPath(import.meta.url))
  cli.runApp(new ServerOptions({ agent: fileURLToPath(new URL('desk.js', import.meta.url)), agentName: 'desk' }));`,
    {
      agent: { metadata: { shop: 7 } },
      first_speaker: 'agent',
      caller: PHONE,
      timeout: '3s',
      turns: [{ dtmf: '4#' }],
    },
  ],
  wanted: [JUDGED, { ...HANG_UP, userdata: { want: 'this' } }],
  unwanted: [JUDGED, { ...HANG_UP, userdata: { want: 'that' } }],
  deletes: [{ tool: 'await getJobContext().deleteRoom();' }, ENDED],
  transfers: [
    { top: SERVER_SDK, tool: `await ${SIP}.transferSipParticipant('audiosim', 'caller', 'tel:+15550199');` },
    ENDED,
  ],
  leaves: [{ tool: 'getJobContext().shutdown();' }, ENDED],
  turnsAway: [{ before: 'return ctx.shutdown();' }, { turns: [{ say: 'Hello' }] }],
  dials: [
    {
      top: SERVER_SDK,
      after: `await ${SIP}.createSipParticipant('trunk', '+15550123', ctx.room.name, { participantIdentity: 'callee' });
seen.number = (await ctx.waitForParticipant('callee')).attributes['sip.phoneNumber'];`,
    },
  ],
  mocked: [UNREACHED, { tools: { refund: {}, reserve: { returns: 'B2' } } }],
  misspelt: [UNREACHED, { ...HANG_UP, tools: { refunds: {} } }],
  yields: [{}, BARGE_IN],
  talksOn: [{ handling: 'interruption: { enabled: false }' }, BARGE_IN],
  patient: [{ handling: 'endpointing: { minDelay: 1200 }' }, PAUSED],
  hasty: [{ handling: 'endpointing: { minDelay: 300 }' }, PAUSED],
  overruled: [
    { handling: 'endpointing: { minDelay: 300 }' },
    { ...PAUSED, endpointing: { vad: 'energy', min_delay: '1200ms' } },
  ],
  toolless: [{ tool: null, top: "llm.tool({ name: 'reserve', description: '', execute() {} });" }],
  deaf: [{ start: 'inputOptions: { audioEnabled: false }' }, { timeout: '2s' }],
  pushToTalk: [
    {
      handling: "turnDetection: 'manual'",
      after: "ctx.agent.registerRpcMethod('end_turn', async () => '');",
    },
    { timeout: '2s' },
  ],
  undispatched: [{ before: 'JSON.parse(ctx.job.metadata);' }],
  roomless: [{ start: 'room: undefined' }],
  noWorker: ['export const answer = 42;'],
  unset: [{ before: "if (!process.env.SHOP_URL) throw new Error('SHOP_URL is required');" }],
  keyless: [
    { top: OPENAI, session: "llm: new openai.LLM({ baseURL: 'http://127.0.0.1:9/v1' })" },
    { llm: 'own' },
  ],
  callsVendor: [{ before: "await fetch('https://audiosim.invalid', { method: 'POST' });" }],
  embeds: [{ top: EMBEDS, tool: 'seen.size = (await embed()).data[0].embedding.length; return 1;' }],
  indexes: [{ top: EMBEDS, before: 'await embed();' }],
  serverDown: [{ before: "await fetch('http://127.0.0.1:2/menu');" }],
  crashes: [{ before: 'ctx.proc.userData.vad.reset();' }],
} satisfies Record<string, Call>;

const DESK = `import { defineAgent, voice } from '@livekit/agents';
import { readFile } from 'node:fs/promises';
export default defineAgent({
  async prewarm(proc) { proc.userData.hours = await readFile('hours.txt', 'utf8'); },
  async entry(ctx) {
    await ctx.connect();
    const caller = await ctx.waitForParticipant();
    const agent = new voice.Agent({ instructions: 'Help.' });
    const notes = { agent, keys: [] };
    notes.facts = [ctx.proc.userData.hours, ctx.job.metadata, ctx.job.agentName, caller.attributes['sip.phoneNumber']];
    notes.isSimulation = ctx.simulationContext() !== undefined;
    ctx.room.on('dtmfReceived', (code, digit) => notes.keys.push([digit, code]));
    ctx.addShutdownCallback(async () => { notes.done = true; });
    const session = new voice.AgentSession({ llm: 'openai/gpt-4.1', tts: 'cartesia/sonic-3', userData: notes });
    session.on('close', ({ reason }) => (notes.closed = reason));
    await session.start({ agent, room: ctx.room });
    await session.generateReply({ instructions: 'Greet.' });
  },
});`;

const MODULE = `import { voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';
${OPENAI}
export default livekitAgent(({ stt, tts, llm, vad }) => ({
  session: new voice.AgentSession({ stt, tts, llm, vad, turnDetection: 'vad' }),
  agent: new voice.Agent({ instructions: '' }),
  state: () => [process.cwd(), process.env.SHOP_API_KEY, process.env.OPENAI_API_KEY, openai.LLM.prototype.chat.name],
}));`;

const { play, playAll } = entries(
  {
    ...CALLS,
    dotenv: [
      {
        top: `import 'dotenv/config';\n${OPENAI}`,
        session: 'llm: new openai.LLM()',
        after: 'seen.env = [process.env.LIVEKIT_DEV_MODE, process.env.SHOP_NAME, process.env.SHOP_API_KEY];',
      },
    ],
    module: [MODULE, { ...HANG_UP, agent: { entry: undefined, module: 'src/module.ts' } }],
  },
  {
    'src/desk.js': DESK,
    'hours.txt': 'nine',
    '.env': `LIVEKIT_URL=ws://127.0.0.1:9\nLIVEKIT_DEV_MODE=1\nSHOP_NAME=corner\nSHOP_API_KEY=${SECRET}\n`,
  },
);
let results: Awaited<ReturnType<typeof playAll>>;
beforeAll(async () => void (results = await playAll()));

const swapped = ({ replaced }: CaseResult) => replaced?.map(({ what }) => what);
const failed = ({ checks }: CaseResult) =>
  checks.filter(({ status }) => status === 'failed').map(({ name }) => name);

describe('models', () => {
  test('model strings are swapped', () => {
    expect(results.patient.replaced).toEqual([
      { what: 'STT deepgram/nova-3', by: 'the simulated STT' },
      { what: 'LLM openai/gpt-4.1-mini', by: 'the scripted LLM' },
      { what: 'TTS cartesia/sonic-3', by: 'the simulated TTS' },
    ]);
  });

  test("a plugin keeps what it declares, and a subclass of it keeps the agent's code", () => {
    expect(results.plugins).toMatchObject({
      status: 'passed',
      state: { asked: true, rate: 24000, interim: false },
    });
    expect(swapped(results.plugins)).toEqual(['TTS openai.TTS', 'STT openai.STT', 'LLM openai.LLM']);
  });

  test('so are those made for a handoff, in updateOptions, by a factory and in a fallback adapter', () => {
    expect(results.handoff).toMatchObject({ status: 'passed' });
    expect(swapped(results.handoff)?.slice(3)).toEqual([
      'TTS openai.TTS',
      'TTS rime/arcana',
      'LLM openai.LLM',
      'STT assemblyai/universal-streaming',
    ]);
  });

  test('what runs only in LiveKit Cloud, or beside the voice, is stood in for', () => {
    expect(results.cloud).toMatchObject({ status: 'passed' });
    expect(swapped(results.cloud)?.filter((what) => !/^(STT|LLM|TTS) /.test(what))).toEqual([
      'turn detector turn-detector-v1',
      'adaptive interruption',
      'noise cancellation',
      'avatar inference.AvatarSession',
      'background audio',
    ]);
  });

  test('.env is read for each call, its secrets stay out, and entries and modules give the same in any order', async () => {
    expect(results.dotenv).toMatchObject({
      status: 'passed',
      state: { env: [null, 'corner', expect.any(String)] },
    });
    expect(JSON.stringify(results.dotenv)).not.toContain(SECRET);
    const [module, ...twice] = await play(['module', 'dotenv', 'dotenv']);
    expect(module).toEqual(results.module);
    expect(twice).toEqual([results.dotenv, results.dotenv]);
  });
});

describe('the job', () => {
  test('a main file, prewarm, metadata, the caller, key presses and shutdown callbacks', () => {
    expect(JSON.stringify(results.main.greeting)).toContain('Hello, how can I help?');
    expect(results.main.state).toEqual({
      agent: '<Agent>',
      facts: ['nine', '{"shop":7}', 'desk', '+15550100'],
      isSimulation: false,
      keys: [
        ['4', 4],
        ['#', 11],
      ],
      closed: 'participant_disconnected',
      done: true,
    });
  });

  test("userdata reaches simulationContext, and the agent's verdict fails the call", () => {
    expect(results.wanted).toMatchObject({
      status: 'passed',
      state: { given: { want: 'this' }, report: 'audiosim' },
    });
    expect(failed(results.unwanted)).toEqual(['agent_verdict']);
  });

  test.for(['deletes', 'transfers', 'leaves', 'turnsAway'] as const)(
    'an agent that %s ends the call',
    (name) => {
      expect(results[name]).toMatchObject({ error: null, ended_by: 'agent' });
      expect(JSON.stringify(results[name].warnings ?? []).includes('silent line')).toBe(name === 'leaves');
    },
  );

  test('the caller is the one whom an outbound agent dials', () => {
    expect(results.dials).toMatchObject({ status: 'passed', state: { number: '+15550123' } });
  });

  test("a mock may name the tool of an agent that the call does not reach, but not nobody's", () => {
    expect(results.mocked).toMatchObject({ status: 'passed', turns: [{ tool_calls: [{ result: 'B2' }] }] });
    expect(results.misspelt.error?.message).toContain('tools.refunds mocks a tool that no agent');
  });
});

describe('an edit to the file shows', () => {
  test('interruptions off', () => {
    expect(results.yields).toMatchObject({ status: 'passed' });
    expect(failed(results.talksOn)).toContain('barge_in');
  });

  test("a shorter delay, unless the scenario's overrules it", () => {
    expect([results.patient.status, results.overruled.status]).toEqual(['passed', 'passed']);
    expect(failed(results.hasty)).toContain('turns');
  });

  test('a tool removed', () => {
    expect(failed(results.toolless)).toContain('rule_tools');
  });

  test("the room's audio input off", () => {
    expect(results.deaf).toMatchObject({ status: 'failed', turns: [{ heard: [] }] });
  });
});

test("the agent's own embeddings are answered", () => {
  expect(results.embeds).toMatchObject({ status: 'passed', state: { size: 1536 } });
});

test.for([
  ['pushToTalk', 'config', 'turns end by RPC (end_turn)'],
  ['undispatched', 'config', 'set agent.metadata'],
  ['roomless', 'config', 'pass room: ctx.room'],
  ['noWorker', 'config', 'starts no LiveKit worker'],
  ['unset', 'config', 'needs SHOP_URL, which is not set'],
  ['keyless', 'config', 'with OPENAI_API_KEY, which is not set'],
  ['callsVendor', 'config', 'calls audiosim.invalid itself'],
  ['indexes', 'config', 'Build the index first'],
  ['serverDown', 'config', 'cannot be reached (connect ECONNREFUSED 127.0.0.1:2)'],
  ['crashes', 'agent', "reading 'reset'"],
] as const)('%s is an error of the %s: %s', ([name, whose, message]) => {
  expect(results[name].error).toMatchObject({ class: whose, message: expect.stringContaining(message) });
});
