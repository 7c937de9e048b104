import { configError } from '../../errors/errors.ts';
import { isModelPath, type ModelReply } from '../../recordings/exchange.ts';
import type { OwnModel } from '../../recordings/own-model.ts';
import type { Lockstep } from './lockstep.ts';
import type { Handlers } from './protocol.ts';

/** With `llm: own`, times, records and replays what the agent asks of its model. Python does the sending. */
export function serveModel(
  python: Lockstep,
  model: OwnModel,
): Handlers<'model.request' | 'model.unrecordable'> {
  async function send(request: number): Promise<ModelReply> {
    const reply = await python.ask<{ status: number; type: string; body: string }>('model.send', { request });
    return { ...reply, body: Buffer.from(reply.body, 'base64') };
  }

  return {
    async 'model.request'({ request, ...asked }) {
      if (!model.intercepts(new URL(asked.url).pathname)) return null;
      const answer = model.answer(asked, () => send(request));
      const reply = await model.timed(asked.url, answer);
      return { ...reply, body: Buffer.from(reply.body).toString('base64') };
    },
    'model.unrecordable'({ path, client }) {
      if (!isModelPath(path)) return;
      throw configError(
        `POST ${path} was made with ${client}, which cannot be recorded: give the model an async httpx client`,
      );
    },
  };
}
