// The same flow as clinic.py.
import { llm, voice } from '@livekit/agents';
import { livekitAgent } from 'audiosim/livekit';
import { z } from 'zod';

class AskName extends voice.AgentTask<string> {
  constructor(chatCtx: llm.ChatContext) {
    const set_name = llm.tool({
      description: 'Records the name.',
      parameters: z.object({ name: z.string() }),
      execute: async ({ name }) => this.complete(name),
    });
    super({ instructions: 'Get the name.', chatCtx, tools: { set_name } });
  }

  override async onEnter() {
    this.session.generateReply({ instructions: 'Ask who the visit is for.' });
  }
}

class Billing extends voice.Agent {
  override async onEnter() {
    this.session.generateReply({ instructions: 'Introduce the billing desk.' });
  }
}

export default livekitAgent(({ stt, tts, llm: model, vad }) => {
  const state = { summary: '' };
  const pay = llm.tool({
    description: 'Takes the payment.',
    parameters: z.object({ name: z.string() }),
    execute: async () => 'paid',
  });
  const agent: voice.Agent = new voice.Agent({
    id: 'desk',
    instructions: 'Book visits.',
    tools: {
      list_slots: llm.tool({
        description: 'Lists the free slots.',
        execute: async () => 's41 - Monday\ns97 - Tuesday',
      }),
      book: llm.tool({
        description: 'Books a slot.',
        parameters: z.object({ slot: z.string() }),
        execute: async ({ slot }) => `${slot} for ${await new AskName(agent.chatCtx).run()}`,
      }),
      to_billing: llm.tool({
        description: 'Transfers.',
        async execute() {
          const chatCtx = llm.ChatContext.empty();
          chatCtx.addMessage({ role: 'system', content: 'Summarise the call.' });
          chatCtx.addMessage({ role: 'user', content: 'The caller wants to pay.' });
          state.summary = (await model!.chat({ chatCtx }).collect()).text;
          return llm.handoff({ agent: new Billing({ instructions: 'Take payments.', tools: { pay } }) });
        },
      }),
    },
  });
  const session = new voice.AgentSession({
    stt,
    tts,
    llm: model,
    vad,
    turnHandling: { turnDetection: 'vad' },
  });
  return { session, agent, state: () => state };
});
