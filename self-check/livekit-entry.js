import { defineAgent, voice } from '@livekit/agents';
import { createDesk } from './livekit-desk.js';

export default defineAgent({
  async entry({ room }) {
    const models = { stt: 'deepgram/nova-3', llm: 'openai/gpt-4.1-mini', tts: 'cartesia/sonic-3' };
    await new voice.AgentSession(models).start({ agent: createDesk(), room });
  },
});
