import { toMs } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Packet } from '../../contracts/line.ts';
import type { Connection, Remote } from '../../contracts/transport.ts';
import { fromBytes, toBytes } from '../../pcm/frames.ts';
import { AgentSocket } from '../agent-socket.ts';
import { holdsWithin } from '../waiting.ts';
import type { Frame } from './frames.ts';
import { Rtvi, rtviMessage } from './rtvi.ts';
import { evalWire, protobufWire } from './wires.ts';

/** How long a bot that has shown other signs of life is given to show that it speaks RTVI. */
const RTVI_WAIT_MS = 2000;
const WAV_HEADER_BYTES = 44;
const WIRES = { protobuf: protobufWire, eval: evalWire };

export async function openPipecat(
  call: HostedCall,
  remote: Remote,
  serializer: keyof typeof WIRES,
): Promise<Connection> {
  const wire = WIRES[serializer];
  const socket = new AgentSocket(call);
  const { downlink } = socket;
  const rtvi = new Rtvi(call);
  let hasSpoken = false;

  const take = (bytes: Buffer, isBinary: boolean) => {
    const frame = wire.read(bytes, isBinary);
    if (frame.kind === 'message') rtvi.take(frame.json);
    if (frame.kind === 'audio') {
      hasSpoken = true;
      downlink.audio(firstChannel(frame), frame.rateHz);
    }
    if (frame.kind !== 'interruption') return;
    if (downlink.isPlaying) call.emit({ event: 'agent_interrupted' });
    rtvi.interrupted();
    downlink.clear();
  };

  try {
    await socket.open(remote, take, (url) => {
      for (const [name, value] of Object.entries(wire.query ?? {})) url.searchParams.set(name, value);
    });
    for (const message of wire.opening) socket.send(wire.message(message));
    // A bot builds its pipeline only once it has been called.
    const hasConnected = () => call.plan.stt.kind !== 'kept' && !remote.awaitsRecogniser;
    const isReady = () => rtvi.isReady || hasSpoken || socket.isGone;
    await holdsWithin(call, toMs(call.scenario.timeout), () => isReady() || hasConnected());
    await holdsWithin(call, RTVI_WAIT_MS, isReady);
  } catch (error) {
    call.fail(error);
    await socket.close();
    throw error;
  }

  const send = (packet: Packet) => {
    if (packet.kind === 'audio') socket.send(wire.audio(toBytes(packet.pcm), packet.rateHz));
    if (packet.kind === 'dtmf') socket.send(wire.message(rtviMessage('dtmf', { buttons: [packet.digit] })));
    if (packet.kind === 'text') socket.send(wire.message(rtviMessage('send-text', { content: packet.text })));
    if (packet.kind === 'played') downlink.played(packet.id);
  };
  return {
    line: { onPacket: downlink.onPacket, send },
    get observes() {
      return rtvi.observes;
    },
    get takesText() {
      return rtvi.isUp;
    },
    stop: () => socket.hangUp().then(() => ({})),
  };
}

/** With `add_wav_header`, every frame is a small WAV file. */
function firstChannel({ bytes, rateHz, channels }: Frame & { kind: 'audio' }): Int16Array {
  if (!(rateHz >= 4000 && rateHz <= 192_000 && channels >= 1))
    throw new Error(`its audio has ${channels} channels at ${rateHz} Hz`);
  const isWav = Buffer.from(bytes.subarray(0, 4)).toString('latin1') === 'RIFF';
  const pcm = fromBytes(isWav ? bytes.subarray(WAV_HEADER_BYTES) : bytes);
  return channels === 1 ? pcm : pcm.filter((_sample, index) => index % channels === 0);
}
