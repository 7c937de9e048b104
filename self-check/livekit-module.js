import { voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';
import { createDesk } from './livekit-desk.js';

export default livekitAgent(({ stt, llm, tts, vad }) => ({
  session: new voice.AgentSession({ stt, llm, tts, vad }),
  agent: createDesk(),
}));
