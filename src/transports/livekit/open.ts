import { withPreset } from '../../channel/presets.ts';
import { atMost } from '../../clock/real.ts';
import { toMs } from '../../clock/samples.ts';
import type { HostedAgent, HostedCall } from '../../contracts/agent.ts';
import type { Connection, Remote } from '../../contracts/transport.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { Inbox } from '../line-pair.ts';
import type { Credentials } from './credentials.ts';
import type { FarEnd } from './far-end.ts';
import { type ParticipantInfo, TemporaryRoom } from './temporary-room.ts';
import { LocalAgent } from './local-agent.ts';
import { CUSHION } from './microphone.ts';
import { OwnWorker } from './own-worker.ts';
import { borrowRtc } from './rtc.ts';
import { RoomParticipant } from './room-participant.ts';
import { SpeechGate } from './speech-gate.ts';
import { Worker } from './worker.ts';

/** The room does not wait longer than this for an agent that hangs as it stops. */
const STOP_MS = 12_000;
const STOP_AFTER_FAILURE_MS = 2000;
const HARMLESS_HOLE_MS = 20;

/** Makes the room, seats the caller and then the agent, and removes it all again whatever happens. */
export async function openRoom(
  call: HostedCall,
  target: HostedAgent | Remote,
  credentials: Credentials,
): Promise<Connection> {
  const local = 'start' in target ? target : undefined;
  const temporary = new TemporaryRoom(credentials);
  const undo: (() => Promise<unknown>)[] = [];
  const close = () => undoAll(undo);
  undo.push(async () => {
    const problem = await temporary.delete();
    if (problem) call.log(`audiosim: ${problem}`);
  });
  try {
    const { agent, channel } = call.scenario;
    // The room comes first, so that a wrong server or secret is told by name and not by a worker's log.
    await temporary.create();
    const own = 'env' in target && agent.command ? new OwnWorker(call, target.env) : undefined;
    if (own) {
      undo.unshift(() => own.stop());
      await own.registered();
      // The server may have removed the empty room during a slow start.
      await temporary.create();
    }
    const borrowed = await borrowRtc(call.plan.agent.kind === 'file' ? call.plan.agent.path : undefined);
    undo.unshift(() => borrowed.giveBack());
    const context = { call, temporary, rtc: borrowed.rtc };

    const caller = new RoomParticipant(context, CUSHION + (withPreset(channel).jitter ?? 0));
    const far: FarEnd = local
      ? new LocalAgent(context, caller, local)
      : new Worker(context, caller, own?.agentName ?? agent.name!);
    const inbox = new Inbox();
    undo.push(() => Promise.all([far.leave(), caller.leave()]));
    const gate = new SpeechGate();
    caller.onAudio = (frame) => {
      const pcm = gate.push(frame, far.isPaused);
      if (pcm) inbox.deliver({ kind: 'audio', pcm, rateHz: RATE_HZ });
    };
    caller.room.on(context.rtc.RoomEvent.DtmfReceived, (_code, digit) =>
      inbox.deliver({ kind: 'dtmf', digit }),
    );
    // The caller is there first, so that nothing the agent says or reports is missed.
    await caller.join(callerOf(call));
    await far.join(inbox.deliver);
    return {
      line: {
        onPacket: inbox.onPacket,
        send(packet) {
          if (packet.kind === 'audio') caller.microphone.send(packet.pcm);
          if (packet.kind === 'dtmf') caller.press(packet.digit);
          if (packet.kind === 'text') far.type(packet.text);
        },
      },
      get observes() {
        return far.observes;
      },
      takesText: far.takesText,
      endForAgent: far instanceof LocalAgent ? (by) => far.endCall(by) : undefined,
      async stop() {
        warnOfStalls(call, caller);
        const stopping = far.stop();
        await atMost(call.failed ? STOP_AFTER_FAILURE_MS : STOP_MS, stopping);
        await close();
        return stopping;
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Words that a starved process lost would otherwise be blamed on the agent. */
function warnOfStalls(call: HostedCall, { microphone }: RoomParticipant): void {
  const holeMs = toMs(microphone.longestHole);
  if (holeMs < HARMLESS_HOLE_MS) return;
  call.log(
    `audiosim: this process fell behind and left a hole of ${holeMs} ms in the caller's speech, so lost words and ` +
      "late timings may not be the agent's fault. Lower --workers, or use a quieter machine",
  );
}

async function undoAll(steps: (() => Promise<unknown>)[]): Promise<void> {
  for (const step of steps.toReversed()) await step().catch(() => {});
}

/** A worker ends its job when the participant marked `lk.simulator` leaves. */
function callerOf({ caller: { attributes } }: HostedCall): ParticipantInfo {
  const isPhone = Object.keys(attributes).some((name) => name.startsWith('sip.'));
  return {
    identity: 'audiosim-caller',
    kind: isPhone ? 'sip' : 'standard',
    attributes: { ...attributes, 'lk.simulator': 'true' },
  };
}
