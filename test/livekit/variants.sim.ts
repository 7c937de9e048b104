import { livekitAgent, type LiveKitParts, type LiveKitSetup } from 'audiosim/livekit';
import { beta, llm, log, tts as speech, voice } from '@livekit/agents';
import { z } from 'zod';

// Worker code often does this as it loads.
const logger = log();

type Variant = (parts: LiveKitParts) => LiveKitSetup | Promise<LiveKitSetup>;
type AgentOptions = Partial<voice.AgentOptions<unknown>>;

function session({ stt, tts, llm, vad }: LiveKitParts, options: voice.AgentSessionOptions = {}) {
  const turnHandling = { turnDetection: 'vad' as const, ...options.turnHandling };
  return new voice.AgentSession({ stt, tts, llm, vad, aecWarmupDuration: null, ...options, turnHandling });
}

const reserve = llm.tool({
  name: 'reserve',
  description: 'Reserves tickets.',
  parameters: z.object({ count: z.number().max(100) }),
  execute: async () => ({ by: 'the real tool' }),
});

function agent(options: AgentOptions = {}, hooks: Partial<voice.Agent> = {}): voice.Agent {
  return Object.assign(new voice.Agent({ instructions: 'Help.', tools: [reserve], ...options }), hooks);
}

function plain(parts: LiveKitParts, options?: voice.AgentSessionOptions, answering = agent()): LiveKitSetup {
  const built = session(parts, options);
  const said = () =>
    built.history.items.flatMap((item) => (item.type === 'message' ? [item.textContent] : []));
  return { session: built, agent: answering, state: () => ({ history: said() }) };
}

function passesOn(id: string, to: string): voice.Agent {
  return agent(
    { id },
    {
      async onEnter(this: voice.Agent) {
        // The SDK ignores a handoff until the session has started.
        if (this.session.agentState === 'initializing')
          await new Promise((resolve) => setTimeout(resolve, 50));
        this.session.updateAgent(passesOn(to, id));
      },
    },
  );
}

function triage(parts: LiveKitParts): LiveKitSetup {
  const sales = agent({ id: 'sales', turnHandling: { endpointing: { minDelay: 2000 } } as never });
  const execute = async () => llm.handoff({ agent: sales, returns: 'done' });
  const first = agent({
    id: 'triage',
    tools: [llm.tool({ name: 'to_sales', description: 'Sales.', execute })],
  });
  return { ...plain(parts, {}, first), agents: [sales], tools: { reserve: () => ({ by: 'the module' }) } };
}

class CloudLlm extends voice.testing.FakeLLM {
  protected override async _prewarmImpl(): Promise<void> {
    console.log('connecting');
  }
}

class AskName extends voice.AgentTask<string> {
  constructor() {
    const execute = async ({ name }: { name: string }) => this.complete(name);
    const parameters = z.object({ name: z.string() });
    super({
      instructions: 'Ask.',
      tools: [llm.tool({ name: 'named', description: 'Named.', parameters, execute })],
    });
  }

  override async onEnter(): Promise<void> {
    this.session.say('Your name?');
  }
}

const register = llm.tool({
  name: 'register',
  description: 'Registers.',
  execute: () => new AskName().run(),
});

const throwing = (error: Error) => () => Promise.reject(error);

const variants: Record<string, Variant> = {
  plain: (parts) => plain(parts),
  triage,
  async greets(parts) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    logger.info('quiet');
    logger.warn({ attempt: 2 }, 'loud');
    const setup = plain(parts);
    const keys: string[] = [];
    const { now, timezone, caller } = parts;
    return {
      ...setup,
      onStart: () => setup.session.generateReply(),
      onDtmf: (digit) => keys.push(digit),
      state: () => ({ keys, now, timezone, caller }),
    };
  },
  patient: (parts) => plain(parts, { turnHandling: { endpointing: { minDelay: 1500 } } }),
  mocks: (parts) => ({ ...plain(parts), tools: { reserve: () => ({ by: 'the module' }) } }),
  loops: (parts) => plain(parts, {}, passesOn('ping', 'pong')),
  ignores: (parts) =>
    plain(parts, {}, agent({}, { onUserTurnCompleted: throwing(new voice.StopResponse()) })),
  throws: (parts) =>
    plain(parts, {}, agent({}, { onUserTurnCompleted: throwing(new Error('no such customer')) })),
  endsCall: (parts) => plain(parts, {}, agent({ tools: [beta.createEndCallTool()] })),
  byStt: (parts) => plain(parts, { vad: null, turnHandling: { turnDetection: 'stt' } }),
  fallback: (parts) => plain(parts, { tts: new speech.FallbackAdapter({ ttsInstances: [parts.tts!] }) }),
  defaults: ({ stt, tts, llm }) => ({ session: new voice.AgentSession({ stt, tts, llm }), agent: agent() }),
  brokenDetector(parts) {
    const turnDetection = {
      model: 'mine',
      provider: 'me',
      supportsLanguage: async () => true,
      unlikelyThreshold: async () => 0.5,
      predictEndOfTurn: throwing(new Error('no weights')),
    };
    return plain(parts, { turnHandling: { turnDetection } });
  },
  task: (parts) => plain(parts, {}, agent({ tools: [register] })),
  otherLlm: (parts) => plain(parts, { llm: new CloudLlm() }),
  swapsLlm(parts) {
    const setup = plain(parts);
    return { ...setup, onStart: () => setup.agent.updateOptions({ llm: new CloudLlm() }) };
  },
  otherVad: (parts) => plain(parts, { vad: Object.assign(Object.create(parts.vad), { label: 'my.VAD' }) }),
};

export default livekitAgent((parts) => variants[(parts.userdata as string | undefined) ?? 'plain']!(parts));
