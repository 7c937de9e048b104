import { voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';

export default livekitAgent(({ stt, tts, llm, vad }) => ({
  session: new voice.AgentSession({ stt, tts, llm, vad }),
  agent: new voice.Agent({ instructions: 'Take bookings.' }),
}));
