// A LiveKit session that sets nothing, with the tools that the catalogue's scenarios call.
import { llm, voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';
import { z } from 'zod';

const mocked = (name, shape = {}) =>
  llm.tool({ name, description: name, parameters: z.object(shape), execute: async () => ({}) });

class Desk extends voice.Agent {
  constructor(id) {
    const handOver = llm.tool({
      name: 'hand_over',
      description: 'Gives the call to the other desk.',
      execute: async () =>
        llm.handoff({ agent: new Desk(id === 'sales' ? 'billing' : 'sales').answering(this) }),
    });
    const tools = [
      mocked('reserve', { count: z.number() }),
      mocked('find_order', { order: z.string() }),
      mocked('end_call'),
      handOver,
    ];
    super({ id, instructions: 'Help the caller.', tools });
  }

  /** Takes up the question that the other desk was asked. */
  answering(other) {
    const asked = other.chatCtx.items.findLast((item) => item.role === 'user').textContent;
    this.onEnter = async () => void this.session.generateReply({ userInput: asked });
    return this;
  }
}

export default livekitAgent(({ stt, tts, llm }) => ({
  session: new voice.AgentSession({ stt, tts, llm }),
  agent: new Desk('sales'),
}));
