import type { Caller, Speech } from '../caller/caller.ts';
import { Playout } from '../caller/playout.ts';
import type { Channel } from '../channel/channel.ts';
import type { DrivenClock } from '../clock/clock.ts';
import type { Samples } from '../clock/samples.ts';
import type { Line, Packet } from '../contracts/line.ts';
import { configError } from '../errors/errors.ts';
import { FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import { MAX_CALL, PAST_MAX_CALL } from '../scenario/schema/scenario.ts';
import type { Recorder } from '../trace/recorder.ts';
import type { Ear } from './ear.ts';
import type { Ending } from './ending.ts';
import type { Tape } from './tape.ts';

const SILENCE = new Int16Array(FRAME_SAMPLES);

export interface LoopParts {
  readonly clock: DrivenClock;
  readonly start: Samples;
  readonly line: Line;
  readonly channel: Channel;
  readonly caller: Caller;
  readonly ear: Ear;
  readonly trace: Recorder;
  readonly tape: Tape | undefined;
  readonly ending: Ending;
}

/** The one loop of every transport. Resolves to whether the caller gave up waiting for the agent. */
export async function runLoop(parts: LoopParts): Promise<boolean> {
  const { clock, start, line, channel, caller, ear, trace, ending } = parts;
  const playout = new Playout(start, channel.playoutBuffer);
  line.onPacket((packet) => receive(packet, playout, parts));

  let at = start;
  try {
    while (!ending.isOver) {
      if (at >= MAX_CALL) throw configError(`the call went ${PAST_MAX_CALL}`);
      const waiting = clock.advance(at + FRAME_SAMPLES);
      if (waiting) await waiting;
      at += FRAME_SAMPLES;

      const { frame: played, marks } = playout.nextFrame();
      if (played) trace.audio('outbound', FRAME_SAMPLES, RATE_HZ);
      toCaller(played, at, parts);
      if (ending.isOver) break;
      for (const id of marks) line.send({ kind: 'played', id });

      const speech = caller.speak(at, playout.hasAudio);
      toAgent(speech, at, parts);
      if (speech.hangsUp === 'gave_up') return true;
      if (speech.hangsUp) ending.end('caller');
    }
    // A hang-up travels behind the audio that was sent before it.
    const direction = ending.by === 'caller' ? 'inbound' : 'outbound';
    while (!ending.error && channel.holdsSound(direction, at)) {
      await clock.advance(at + FRAME_SAMPLES);
      at += FRAME_SAMPLES;
      if (direction === 'inbound') toAgent({ frame: SILENCE, digits: [] }, at, parts);
      else toCaller(undefined, at, parts);
    }
    return false;
  } finally {
    ear.close(at);
  }
}

function toCaller(played: Int16Array | undefined, at: Samples, { channel, ear, tape }: LoopParts): void {
  const heard = channel.outbound(played ?? SILENCE, at);
  ear.hear(played, heard, at);
  tape?.agentHeard(heard, at);
}

function toAgent({ frame, digits }: Speech, at: Samples, { channel, line, trace, tape }: LoopParts): void {
  const packets = channel.inbound(frame, at);
  tape?.callerSent(packets, at);
  for (const packet of packets) {
    trace.audio('inbound', packet.pcm.length, packet.rateHz);
    line.send(packet);
  }
  for (const digit of channel.keys(digits, at)) line.send({ kind: 'dtmf', digit });
}

function receive(packet: Packet, playout: Playout, { clock, ear, ending }: LoopParts): void {
  if (ending.isOver) return;
  switch (packet.kind) {
    case 'audio':
      return playout.add(packet, clock.now());
    case 'mark':
      return playout.mark(packet.id);
    case 'clear':
      ear.cleared();
      return playout.control('clear', clock.now());
    case 'pause':
    case 'resume':
      return playout.control(packet.kind, clock.now());
    case 'hangup':
    case 'transfer':
      return ending.end(packet.kind === 'hangup' ? 'agent' : 'transfer');
    default:
      return undefined;
  }
}
