import { sleep } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import { configError } from '../../errors/errors.ts';
import { isModelPath, type ModelReply } from '../../recordings/exchange.ts';
import type { OwnModel } from '../../recordings/own-model.ts';
import type { Lockstep } from './lockstep.ts';
import type { Handlers } from './protocol.ts';

const DEFAULT_LATENCY = fromMs(300);

/** With `llm: own`, times, records and replays what the agent asks of its model. Python does the sending. */
export function serveModel(
  call: HostedCall,
  python: Lockstep,
  model: OwnModel,
): Handlers<'model.request' | 'model.unrecordable'> {
  const { clock } = call;
  const latency = call.scenario.llm_latency ?? DEFAULT_LATENCY;

  async function send(request: number): Promise<ModelReply> {
    const reply = await python.ask<{ status: number; type: string; body: string }>('model.send', { request });
    return { ...reply, body: Buffer.from(reply.body, 'base64') };
  }

  return {
    async 'model.request'({ request, ...asked }) {
      const { origin, pathname } = new URL(asked.url);
      // Recording needs the whole reply, but a live call on the wall clock should stream as it does in production.
      if (!isModelPath(pathname) || (clock.kind === 'wall' && model.mode === 'live')) return null;
      call.trace.note({ note: 'llm_started' });
      try {
        const answer = model.answer(asked, () => send(request));
        const reply = await clock.hold(`POST ${origin}${pathname}`, answer, latency);
        if (clock.kind === 'wall' && model.mode === 'replay') await sleep(clock, latency);
        return { ...reply, body: Buffer.from(reply.body).toString('base64') };
      } finally {
        call.trace.note({ note: 'llm_finished' });
      }
    },
    'model.unrecordable'({ path, client }) {
      if (!isModelPath(path)) return;
      throw configError(
        `POST ${path} was made with ${client}, which cannot be recorded: give the model an async httpx client`,
      );
    },
  };
}
