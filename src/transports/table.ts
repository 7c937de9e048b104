import type { Transport } from '../contracts/transport.ts';
import { configError } from '../errors/errors.ts';
import { suggest } from '../scenario/schema/values.ts';
import { consoleTransport } from './console/console.ts';
import { livekit } from './livekit/livekit.ts';
import { loopback } from './loopback/loopback.ts';
import { pipecat, pipecatEval } from './pipecat/pipecat.ts';
import { twilio } from './twilio/twilio.ts';

/** Each entry is light. A transport imports what is heavy when it opens. */
const TRANSPORTS = new Map<string, Transport>([
  ['loopback', loopback],
  ['livekit', livekit],
  ['console', consoleTransport],
  ['pipecat', pipecat],
  ['twilio', twilio],
  ['pipecat-eval', pipecatEval],
]);

export const TRANSPORT_NAMES = [...TRANSPORTS.keys()];

/** The transports that find an agent by this key under `agent`. */
export function transportsUsing(key: string): string[] {
  return TRANSPORT_NAMES.filter((name) => TRANSPORTS.get(name)!.reach?.key === key);
}

export function transportNamed(name: string): Transport {
  const transport = TRANSPORTS.get(name);
  if (!transport) throw configError(`${name} is not a transport: ${suggest(name, TRANSPORT_NAMES)}`);
  return transport;
}
