import { randomUUID } from 'node:crypto';
import type { RemoteParticipant } from '@livekit/rtc-node';
import { pause } from '../../clock/real.ts';
import { toMs } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Packet } from '../../contracts/line.ts';
import { agentError, infraError } from '../../errors/errors.ts';
import type { Evidence } from '../../trace/events.ts';
import type { FarEnd } from './far-end.ts';
import type { Dispatch } from './temporary-room.ts';
import type { RoomParticipant, RoomContext } from './room-participant.ts';
import { SessionEvents } from '../livekit-events.ts';
import { SessionLink } from './session-link.ts';
import { holdsWithin } from '../waiting.ts';

const VERDICT_MS = 10_000;
/** When a room closes, the others may be seen to leave just before that is known. */
const CLOSING_MS = 300;
/** The worker's subscription is announced before packets flow, and words spoken at once would be lost. */
const SETTLE_MS = 200;

/** The user's worker, dispatched by its name. */
export class Worker implements FarEnd {
  readonly takesText = true;
  readonly #context: RoomContext;
  readonly #caller: RoomParticipant;
  readonly #events: SessionEvents;
  readonly #link: SessionLink;
  readonly #agentName: string;
  readonly #named: string;
  #participant: RemoteParticipant | undefined;
  #gone = false;
  /** Settles once it is known what its leaving meant. */
  #departure: Promise<void> | undefined;
  #stage: 'joining' | 'talking' | 'over' = 'joining';

  constructor(context: RoomContext, caller: RoomParticipant, agentName: string) {
    const { call } = context;
    this.#context = context;
    this.#caller = caller;
    this.#agentName = agentName;
    this.#named = call.scenario.agent.command ? 'the worker' : `the worker "${agentName}"`;
    this.#events = new SessionEvents((event) => call.emit(event));
    this.#link = new SessionLink(caller.room, call, (event) => this.#events.take(event));
  }

  get observes(): readonly Evidence[] {
    return this.#link.isUp ? ['transcripts', 'commits', 'states', 'tools'] : [];
  }

  get isPaused(): boolean {
    return this.#events.isPaused;
  }

  async join(tell: (packet: Packet) => void): Promise<void> {
    const { call, rtc, temporary } = this.#context;
    const caller = this.#caller;
    const hangUp = () => {
      this.#gone = true;
      tell({ kind: 'hangup' });
    };
    caller.onDismissed = hangUp;
    caller.room
      .on(rtc.RoomEvent.ParticipantConnected, (participant) => {
        if (participant.kind === rtc.ParticipantKind.AGENT) this.#participant ??= participant;
      })
      .on(rtc.RoomEvent.ParticipantDisconnected, (participant) => {
        if (participant === this.#participant) this.#departure = this.#onLeft(participant, hangUp);
      });
    await temporary.dispatch(dispatchFor(call, this.#agentName));

    const waitMs = toMs(call.scenario.timeout);
    const inTime = `within ${waitMs / 1000} s`;
    if (!(await holdsWithin(call, waitMs, () => this.#participant !== undefined || this.#gone))) {
      if (call.scenario.agent.command)
        throw agentError(
          `the worker registered, but did not join the room ${inTime}: read its log, or raise timeout`,
        );
      throw infraError(
        `no worker named "${this.#agentName}" joined the room ${inTime}: start one with that agent name on ${temporary.url}. ` +
          'If it is running, read its log; if it is only slow or busy, raise timeout',
      );
    }
    const isStarted = () => !this.#link.isUp || this.#events.state !== 'initializing';
    if (
      !(await holdsWithin(call, waitMs, () => this.#gone || (caller.hears && caller.isHeard && isStarted())))
    ) {
      const lack = !caller.hears
        ? 'published no audio'
        : caller.isHeard
          ? 'did not start its session'
          : "did not subscribe to the caller's audio";
      throw agentError(
        `${this.#named} joined the room, but ${lack} ${inTime}: read its log, or raise timeout`,
      );
    }
    await pause(SETTLE_MS);
    this.#stage = 'talking';
  }

  type(text: string): void {
    this.#caller.chat(text);
  }

  async stop(): Promise<{ state?: unknown }> {
    await this.#departure;
    if (this.#link.isUp && !this.#gone && !this.#context.call.failed) await this.#askForVerdict();
    await this.#departure;
    return {};
  }

  leave(): Promise<void> {
    this.#stage = 'over';
    return Promise.resolve();
  }

  /** A job that crashes leaves just as one that is done, so only the scenario can say which it was. */
  async #onLeft({ disconnectReason }: RemoteParticipant, hangUp: () => void): Promise<void> {
    const { call, rtc } = this.#context;
    await pause(CLOSING_MS);
    if (this.#gone || this.#stage === 'over') return;
    const byChoice = disconnectReason === rtc.DisconnectReason.CLIENT_INITIATED;
    if (byChoice && call.scenario.expect.ended_by === 'agent') return hangUp();
    const when = this.#stage === 'joining' ? 'before the call began' : 'during the call';
    call.fail(
      agentError(
        byChoice
          ? `${this.#named} left the room ${when}: read its log. If it is meant to hang up, add expect: { ended_by: agent }`
          : `${this.#named} dropped out of the room ${when}, as if its process had died: read its log`,
      ),
    );
  }

  async #askForVerdict(): Promise<void> {
    const { call } = this.#context;
    const value = {
      provisionalSuccess: true,
      provisionalReason: 'audiosim grades the call after it has ended',
    };
    const isGone = () => this.#gone || this.#departure !== undefined;
    const answer = await this.#link.ask({ case: 'finalizeSimulation', value }, VERDICT_MS, isGone);
    if (!answer) {
      if (isGone()) return;
      throw agentError(
        `${this.#named} gave no verdict within ${VERDICT_MS / 1000} s: it has died or hung, or its session has closed. Read its log`,
      );
    }
    const verdict =
      answer.response.case === 'finalizeSimulation' ? answer.response.value.userVerdict : undefined;
    if (verdict) call.emit({ event: 'agent_verdict', passed: verdict.success, reason: verdict.reason });
    // A callback that throws has judged nothing, which must not pass for consent.
    else if (answer.error && answer.response.case === 'finalizeSimulation')
      throw agentError(`${this.#named} failed in its on_simulation_end: ${answer.error}`);
  }
}

/** What gives the worker its simulation context. Without the mode it would publish no audio. */
function dispatchFor({ id, userdata, scenario: { agent, label } }: HostedCall, agentName: string): Dispatch {
  const simulation = {
    simulationRunId: `audiosim-${randomUUID()}`,
    jobId: id,
    mode: 'SIMULATION_MODE_AUDIO',
    scenario: { label: label ?? id, userdata: userdata === undefined ? '' : JSON.stringify(userdata) },
  };
  return {
    agentName,
    metadata: typeof agent.metadata === 'object' ? JSON.stringify(agent.metadata) : (agent.metadata ?? ''),
    attributes: { 'lk.simulator.dispatch': JSON.stringify(simulation) },
  };
}
