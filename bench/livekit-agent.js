// The real SDK as `agent.module` for the benchmarks: a plain session with the one tool that they call.
import { llm, voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';

export default livekitAgent(({ stt, tts, llm: model, vad }) => ({
  session: new voice.AgentSession({ stt, tts, llm: model, vad, turnHandling: { turnDetection: 'vad' } }),
  agent: new voice.Agent({ instructions: 'Help the caller.' }),
}));
