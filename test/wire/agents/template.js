// An agent in the style of LiveKit's templates. It knows nothing of audiosim.
import { fileURLToPath } from 'node:url';
import { cli, defineAgent, inference, llm, ServerOptions, voice } from '@livekit/agents';
import { z } from 'zod';

const reserve = llm.tool({
  description: 'Reserves tickets.',
  parameters: z.object({ count: z.number() }),
  execute: async ({ count }) => ({ seats: count, paid: false }),
});

export default defineAgent({
  async entry(ctx) {
    const session = new voice.AgentSession({
      stt: new inference.STT({
        model: 'deepgram/nova-3',
        language: 'en',
        modelOptions: { keyterm: ['matinee'] },
      }),
      llm: 'openai/gpt-4.1-mini',
      tts: 'cartesia/sonic-3',
      turnHandling: { turnDetection: new inference.TurnDetector() },
    });
    await session.start({
      agent: new voice.Agent({ instructions: 'You sell tickets.', tools: { reserve } }),
      room: ctx.room,
    });
    await ctx.connect();
    session.generateReply({ instructions: 'Greet the caller.' });
  },
});

cli.runApp(
  new ServerOptions({
    agent: fileURLToPath(import.meta.url),
    agentName: 'box-office',
    host: '127.0.0.1',
    port: Number(process.env.HEALTH_PORT ?? 0),
    numIdleProcesses: 1,
    initializeProcessTimeout: 60_000,
    loadFunc: async () => 0,
  }),
);
