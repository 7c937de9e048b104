import { llm, voice } from '@livekit/agents';
import { z } from 'zod';

export interface Order {
  rolls: number;
}

export function createBaker(): voice.Agent<Order> {
  return new voice.Agent<Order>({
    instructions: 'You take orders for bread rolls by phone. Read each order back.',
    tools: {
      orderRolls: llm.tool({
        description: 'Puts rolls aside for the caller.',
        parameters: z.object({ count: z.number().int().min(1) }),
        execute: async ({ count }, { ctx }: llm.ToolOptions<Order>) => {
          ctx.userData.rolls += count;
          return { total: ctx.userData.rolls };
        },
      }),
    },
  });
}
