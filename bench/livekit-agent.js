// The real SDK as `agent.module` for the benchmarks: a plain session, with its defaults but for the turn detector.
import { voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';

export default livekitAgent(({ stt, tts, llm, vad }) => ({
  session: new voice.AgentSession({ stt, tts, llm, vad, turnHandling: { turnDetection: 'vad' } }),
  agent: new voice.Agent({ instructions: 'Help the caller.' }),
}));
