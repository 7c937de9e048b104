import { llm, voice } from '@livekit/agents';

const reserve = llm.tool({
  description: 'Reserves tickets.',
  parameters: { type: 'object', properties: { count: { type: 'number' } } },
  execute: async () => 'not the mock',
});

export const createDesk = () => new voice.Agent({ instructions: 'Sell tickets.', tools: { reserve } });
