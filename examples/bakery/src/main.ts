import { fileURLToPath } from 'node:url';
import { cli, defineAgent, ServerOptions, voice } from '@livekit/agents';
import { createBaker, type Order } from './baker.ts';

export default defineAgent({
  entry: async (ctx) => {
    const session = new voice.AgentSession<Order>({
      stt: 'deepgram/nova-3',
      llm: 'openai/gpt-4.1-mini',
      tts: 'cartesia/sonic-3',
      userData: { rolls: 0 },
      turnHandling: {
        turnDetection: 'vad',
        // Callers stop to think in the middle of an order.
        endpointing: { minDelay: 1000 },
        interruption: { enabled: true },
      },
    });
    await session.start({ agent: createBaker(), room: ctx.room });
    session.say('Corner Bakery, what can I get you?');
  },
});

cli.runApp(new ServerOptions({ agent: fileURLToPath(import.meta.url) }));
