import type { HostedCall } from '../../contracts/agent.ts';
import type { Dialogue } from '../../llm-fake/dialogue.ts';
import { RealtimeModel } from '../../realtime/model.ts';
import { PluginSession } from '../../realtime/plugin-session.ts';
import { live } from '../../vendors/gemini/live.ts';
import { realtime } from '../../vendors/openai/realtime.ts';
import type { Lockstep } from './lockstep.ts';
import { decodePcm, encodePcm, type Handlers, type Ops } from './protocol.ts';

const PROTOCOLS = { openai: realtime, gemini: live };

/** Lets Python use the call's realtime model. */
export function serveRealtime(
  call: HostedCall,
  python: Lockstep,
  dialogue: Dialogue,
): Handlers<Extract<keyof Ops, `realtime.${string}`>> {
  const model = new RealtimeModel(call, dialogue);
  const sessions = new Map<number, PluginSession>();
  const sockets = new Map<number, ReturnType<typeof realtime>>();
  const post = (stream: number, fields: object) => python.post({ op: 'event', stream, ...fields });

  return {
    'realtime.open'({ stream, declared }) {
      const session = new PluginSession(model, declared, (event) =>
        post(stream, event.kind === 'audio' ? { ...event, pcm: encodePcm(event.pcm) } : event),
      );
      sessions.set(stream, session);
    },
    'realtime.declare': ({ stream, declared }) => sessions.get(stream)?.declare(declared),
    'realtime.push': ({ stream, pcm, rateHz }) => sessions.get(stream)?.push(decodePcm(pcm), rateHz),
    'realtime.send'({ stream, command }) {
      const rejection = sessions.get(stream)?.send(command);
      if (rejection?.effect)
        post(stream, { kind: 'rejected', ...rejection, tag: 'tag' in command ? command.tag : null });
    },
    'realtime.connect'({ stream, api, query }) {
      const peer = {
        send: (message: string | Uint8Array) => post(stream, { message }),
        close: (code: number, reason = '') => post(stream, { code, reason }),
      };
      const backing = { realtime: () => model, onCalled() {} };
      sockets.set(stream, PROTOCOLS[api](peer, new URLSearchParams(query), backing));
    },
    'realtime.message': ({ stream, message }) => sockets.get(stream)?.onMessage(Buffer.from(message), false),
    'realtime.close'({ stream }) {
      sessions.get(stream)?.close();
      sockets.get(stream)?.onClose?.();
      sessions.delete(stream);
      sockets.delete(stream);
    },
  };
}
