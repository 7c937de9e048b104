// A real worker with small local models. Its twin is box_office.py.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { cli, defineAgent, inference, llm, ServerOptions, stt, tts, voice } from '@livekit/agents';
import { AudioFrame } from '@livekit/rtc-node';
import { z } from 'zod';

const RATE_HZ = 24_000;
const WORD_SAMPLES = RATE_HZ / 4;
const FRAME_SAMPLES = WORD_SAMPLES / 5;
const TERMS = `These are the terms ${'and there are many more of them '.repeat(6)}the end`;

/** Gives the next of the userdata's transcripts for each stretch of speech that the VAD finds. */
class Recogniser extends stt.STT {
  label = 'listed';

  constructor(transcripts) {
    super({ streaming: false, interimResults: false });
    this.transcripts = transcripts;
  }

  async _recognize() {
    const text = this.transcripts.shift() ?? '';
    const alternatives = [{ text, language: 'en', startTime: 0, endTime: 0, confidence: 1 }];
    return { type: stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives };
  }
}

class Hum extends tts.ChunkedStream {
  label = 'hum';

  async run() {
    const pcm = Int16Array.from(
      { length: this.inputText.split(' ').length * WORD_SAMPLES },
      (_, n) => 8000 * Math.sin((2 * Math.PI * 440 * n) / RATE_HZ) * Math.sin((Math.PI * n) / WORD_SAMPLES),
    );
    // The SDK can stop only between frames.
    for (let at = 0; at < pcm.length; at += FRAME_SAMPLES) {
      const frame = new AudioFrame(pcm.slice(at, at + FRAME_SAMPLES), RATE_HZ, 1, FRAME_SAMPLES);
      this.queue.put({ requestId: 'hum', segmentId: 'hum', frame, final: at + FRAME_SAMPLES === pcm.length });
    }
  }
}

/** Hums once for each word. */
class Voice extends tts.TTS {
  label = 'hum';

  synthesize(text, options, signal) {
    return new Hum(text, this, options, signal);
  }
}

class Reply extends llm.LLMStream {
  async run() {
    const last = this.chatCtx.items.at(-1);
    const heard = last.type === 'message' ? last.textContent : '';
    const count = Number(/\d+/.exec(heard)?.[0]);
    const delta = { role: 'assistant' };
    if (last.type === 'function_call_output') delta.content = 'They are reserved';
    else if (!count) delta.content = heard.includes('terms') ? TERMS : 'Very well';
    else
      delta.toolCalls = [
        llm.FunctionCall.create({ callId: last.id, name: 'reserve', args: JSON.stringify({ count }) }),
      ];
    this.queue.put({ id: last.id, delta });
  }
}

class Rules extends llm.LLM {
  label() {
    return 'rules';
  }

  chat(options) {
    return new Reply(this, options);
  }
}

let reserved;

export default defineAgent({
  async entry(job) {
    const userdata = job.simulationContext().userdata();
    await job.connect();
    const caller = await job.waitForParticipant();
    let keys = '';
    job.room.on('dtmfReceived', (_code, digit) => (keys += digit));
    const reserve = llm.tool({
      name: 'reserve',
      description: 'Reserves tickets.',
      parameters: z.object({ count: z.number() }),
      async execute({ count }) {
        await sleep(200);
        reserved = count;
        const phone = caller.attributes['sip.phoneNumber'] ?? null;
        return { show: userdata.show, metadata: job.job.metadata, phone, keys, paid: false };
      },
    });
    const session = new voice.AgentSession({
      stt: new Recogniser([...(userdata.transcripts ?? [])]),
      tts: new Voice(RATE_HZ, 1, { streaming: false }),
      llm: new Rules(),
      vad: new inference.VAD(),
      aecWarmupDuration: 0,
      turnHandling: { turnDetection: 'vad', interruption: { mode: 'vad' } },
    });
    const endings = {
      leave: () => job.shutdown('asked to'),
      die: () => process.kill(process.pid, 'SIGKILL'),
      goodbye: () => job.deleteRoom(),
    };
    session.on('user_input_transcribed', ({ transcript }) => void endings[transcript]?.());
    await session.start({
      room: job.room,
      record: false,
      agent: new voice.Agent({ instructions: '', tools: [reserve] }),
    });
    session.say('Box office');
  },
  onSimulationEnd(simulation) {
    const { wanted } = simulation.userdata();
    if (wanted !== undefined && wanted !== reserved)
      simulation.fail(`reserved ${reserved}, not ${Number(wanted)}`);
  },
});

cli.runApp(
  new ServerOptions({
    agent: fileURLToPath(import.meta.url),
    agentName: 'box-office',
    host: '127.0.0.1',
    port: Number(process.env.HEALTH_PORT),
    numIdleProcesses: 1,
    initializeProcessTimeout: 60_000,
    loadFunc: async () => 0,
  }),
);
