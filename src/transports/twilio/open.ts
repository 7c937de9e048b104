import { toMs } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Packet } from '../../contracts/line.ts';
import type { Connection, Remote } from '../../contracts/transport.ts';
import { agentError } from '../../errors/errors.ts';
import { Framer } from '../../pcm/frames.ts';
import { rateConverter } from '../../pcm/rate-converter.ts';
import { AgentSocket } from '../agent-socket.ts';
import { holdsWithin } from '../waiting.ts';
import { MediaStream, PHONE_FRAME_SAMPLES, PHONE_RATE_HZ } from './media-stream.ts';

const FRAME_MS = 20;

export async function openTwilio(call: HostedCall, remote: Remote): Promise<Connection> {
  const socket = new AgentSocket(call);
  const { downlink } = socket;
  const stream = new MediaStream();
  const warned = new Set<string>();
  const warn = (text: string) => {
    if (!warned.has(text)) call.trace.note({ note: 'warning', text });
    warned.add(text);
  };
  let discarded: string | undefined;
  let hasSpoken = false;
  let startMs = 0;
  let sentMs = 0;
  const elapsedMs = () => toMs(call.clock.now()) - startMs;
  const phoneCall = {
    id: stream.callSid,
    isOver: false,
    end(how: 'hangup' | 'transfer') {
      if (!phoneCall.isOver) downlink.cutOff(how);
      phoneCall.isOver = true;
    },
  };
  remote.phoneCall = phoneCall;

  const take = (bytes: Buffer, isBinary: boolean) => {
    if (isBinary) throw new Error('it is binary, and a Media Stream carries JSON as text');
    const message = stream.read(bytes.toString(), (name) =>
      warn(`the agent sent Twilio the unknown field ${name}, which is its warning 31951`),
    );
    if (message.event === 'media') {
      hasSpoken = true;
      downlink.audio(message.pcm, PHONE_RATE_HZ);
    } else if (message.event === 'clear') {
      if (downlink.isPlaying) call.emit({ event: 'agent_interrupted' });
      downlink.clear();
    } else if (message.event === 'mark') {
      downlink.mark(() => socket.send(stream.mark(message.name)));
    } else if (message.event === 'discarded') {
      hasSpoken = true;
      discarded ??= message.why;
    } else {
      warn(`Twilio has no ${message.name} message, and would ignore it with warning 31951`);
    }
  };
  const sendFrame = (pcm: Int16Array) => {
    socket.send(stream.media(pcm, sentMs));
    sentMs += FRAME_MS;
  };

  try {
    await socket.open(remote, take, (url) => {
      if (url.search)
        warn('Twilio passes on no query, so that of agent.url was left out: use caller.attributes');
      url.search = '';
    });
    startMs = toMs(call.clock.now());
    socket.send(stream.connected());
    socket.send(stream.start(call.caller.attributes));
    // An agent builds its pipeline only once it has been called. The line carries silence meanwhile, as a real one does.
    await holdsWithin(call, toMs(call.scenario.timeout), () => {
      while (sentMs < elapsedMs()) sendFrame(new Int16Array(PHONE_FRAME_SAMPLES));
      return !remote.awaitsRecogniser || hasSpoken || socket.isGone || phoneCall.isOver;
    });
  } catch (error) {
    call.fail(error);
    await socket.close();
    throw error;
  }

  const toWireRate = rateConverter(PHONE_RATE_HZ);
  const framer = new Framer(PHONE_FRAME_SAMPLES);
  const send = (packet: Packet) => {
    if (packet.kind === 'audio') framer.push(toWireRate(packet.pcm, packet.rateHz)).forEach(sendFrame);
    if (packet.kind === 'dtmf') socket.send(stream.dtmf(packet.digit));
    if (packet.kind === 'hangup') phoneCall.isOver = true;
    if (packet.kind === 'played') downlink.played(packet.id);
  };
  return {
    line: { onPacket: downlink.onPacket, send },
    observes: [],
    async stop() {
      if (discarded)
        call.fail(
          agentError(`the agent sent a message that Twilio discards with warning 31951: ${discarded}`),
        );
      await socket.hangUp(stream.stop());
      return {};
    },
  };
}
