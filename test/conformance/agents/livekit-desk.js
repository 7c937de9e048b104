// A LiveKit agent that prints what it is given. `options` pick what a probe needs.
import { inference, llm, stt, tts, voice } from '@livekit/agents';
import { AudioFrame } from '@livekit/rtc-node';

const { FINAL_TRANSCRIPT, INTERIM_TRANSCRIPT, PREFLIGHT_TRANSCRIPT } = stt.SpeechEventType;
const KINDS = {
  [FINAL_TRANSCRIPT]: 'final',
  [INTERIM_TRANSCRIPT]: 'interim',
  [PREFLIGHT_TRANSCRIPT]: 'eager',
};

export class OwnSTT extends stt.STT {
  label = 'own.STT';

  constructor() {
    super({ streaming: false, interimResults: false });
  }

  async _recognize() {
    const words = { language: 'en', text: 'my own words', confidence: 1, startTime: 0, endTime: 0 };
    return { type: FINAL_TRANSCRIPT, alternatives: [words] };
  }
}

export class OwnTTS extends tts.TTS {
  label = 'own.TTS';

  constructor() {
    super(16000, 1, { streaming: false });
  }

  synthesize(text) {
    return new Tone(text, this);
  }
}

class Tone extends tts.ChunkedStream {
  async run() {
    console.log('own voice');
    const pcm = Int16Array.from({ length: 8000 }, (_, index) => (index % 80 < 40 ? 4096 : -4096));
    const frame = new AudioFrame(pcm, 16000, 1, pcm.length);
    this.queue.put({ requestId: 'tone', segmentId: 'tone', frame, final: true });
  }
}

export class Realtime extends llm.RealtimeModel {
  constructor() {
    super({ messageTruncation: true, turnDetection: true, userTranscription: true, audioOutput: true });
  }
}

export const ownLlm = ({ llm: baseURL }) =>
  new inference.LLM({ model: 'openai/gpt-4.1-mini', baseURL, apiKey: 'key', apiSecret: 's'.repeat(32) });

const DETECTOR = {
  model: 'own',
  provider: 'own',
  supportsLanguage: async () => true,
  unlikelyThreshold: async () => 0.5,
  predictEndOfTurn: async () => 1,
};

class Billing extends voice.Agent {
  async onEnter() {
    this.session.generateReply({ instructions: 'Ask for the card.' });
  }
}

const tools = {
  reserve: llm.tool({
    description: 'Reserves tickets.',
    parameters: { type: 'object', properties: { count: { type: 'number' } } },
    async execute({ count = 0 }) {
      console.log('reserved', count);
      return 'real';
    },
  }),
  to_billing: llm.tool({
    description: 'Hands the call on.',
    execute: async () => llm.handoff({ agent: new Billing({ instructions: 'Take the payment.' }) }),
  }),
};

export class Desk extends voice.Agent {
  constructor(options) {
    super({ id: 'desk', instructions: 'Sell tickets.', tools });
    this.options = options;
  }

  async onEnter() {
    console.log('time', new Date().toLocaleString('sv'));
    if (this.options.greets) this.session.generateReply();
  }

  async onUserTurnCompleted() {
    if (typeof this.session.turnDetection !== 'string') console.log('a model ended the turn');
    if (!this.options.classifies) return;
    const chatCtx = llm.ChatContext.empty();
    chatCtx.addMessage({ role: 'system', content: 'Judge the mood.' });
    let mood = '';
    for await (const { delta } of this.session.llm.chat({ chatCtx })) mood += delta?.content ?? '';
    console.log('mood', mood);
  }

  async sttNode(audio, settings) {
    const events = await voice.Agent.default.sttNode(this, audio, settings);
    const transform = (event, out) => {
      const [words] = event.alternatives ?? [];
      if (words) console.log(KINDS[event.type], `[${words.text}]`, words.language);
      out.enqueue(event);
    };
    return events.pipeThrough(new TransformStream({ transform }));
  }
}

export function createSession(options, models) {
  const turnHandling = {
    turnDetection: options.detects ? DETECTOR : 'vad',
    endpointing: { minDelay: 500, maxDelay: 3000 },
    interruption: { resumeFalseInterruption: false },
    preemptiveGeneration: { enabled: false },
  };
  return new voice.AgentSession({ ...models, turnHandling, aecWarmupDuration: null });
}
