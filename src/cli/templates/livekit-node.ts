/** The agent module that `audiosim init` writes in a project that uses `@livekit/agents`. */
export const LIVEKIT_NODE_MODULE = `import { livekitAgent } from 'audiosim/livekit';
import { voice } from '@livekit/agents';

// Runs once for each call. Build the session as your worker does, with these models in place of yours.
export default livekitAgent(({ stt, tts, llm, vad }) => {
  const session = new voice.AgentSession({ stt, tts, llm, vad, turnHandling: { turnDetection: 'vad' } });
  return {
    session,
    // Put your own agent here.
    agent: new voice.Agent({ instructions: 'You are a helpful assistant.' }),
    // What your worker does after session.start. This says the scenario's llm.greeting, if it has one.
    onStart: () => session.generateReply({ instructions: 'Greet the caller.' }),
  };
});
`;
