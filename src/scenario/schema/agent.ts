import { z } from 'zod';
import { splitCommand } from '../command.ts';
import { data, keys } from './values.ts';

const command = z
  .union([z.string(), z.array(z.union([z.string(), z.number().transform(String)]))])
  .transform((written, context) => {
    const words = typeof written === 'string' ? splitCommand(written) : written;
    if (typeof words !== 'string' && words[0] && !words.join('').includes('\0')) return words;
    context.addIssue({
      code: 'custom',
      message: typeof words === 'string' ? words : 'must name a program, such as python agent.py',
    });
    return z.NEVER;
  });

const url = z.string().refine((written) => {
  const address = written.replaceAll('{port}', '1');
  return /^wss?:\/\/[^#]+$/.test(address) && URL.canParse(address);
}, 'must be the address of a WebSocket, such as ws://127.0.0.1:7860/ws');

export const agent = keys({
  entry: z
    .string()
    .min(1)
    .optional()
    .describe("The agent's own entry file, as it is deployed: a LiveKit worker or a Pipecat bot"),
  module: z
    .string()
    .optional()
    .describe('A TypeScript, JavaScript or Python file that builds the agent under test'),
  python: z
    .string()
    .min(1)
    .optional()
    .describe("The interpreter for a Python module. Default: the project's .venv, else python3"),
  name: z.string().optional().describe("A running LiveKit worker's agent name"),
  metadata: z.union([z.string(), data]).optional().describe("The metadata of the worker's job"),
  runner: z
    .enum(['webrtc', 'daily', 'twilio', 'telnyx', 'plivo', 'exotel', 'websocket', 'livekit'])
    .optional()
    .describe('The kind of call that a Pipecat entry is started for. Default: one that its source names'),
  command: command.optional().describe("Starts the agent, from the scenario's folder and without a shell"),
  url: url
    .optional()
    .describe("The agent's WebSocket. With a command, {port} in both stands for a free port"),
});
