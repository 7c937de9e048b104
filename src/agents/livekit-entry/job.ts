import type { JobAcceptArguments, JobContext, RunningJobInfo } from '@livekit/agents';
import type * as Protocol from '@livekit/protocol';
import { sleep } from '../../clock/clock.ts';
import { toMs } from '../../clock/samples.ts';
import type { Running } from '../../contracts/agent.ts';
import type { Line } from '../../contracts/line.ts';
import { AudiosimError, configError, messageOf } from '../../errors/errors.ts';
import { BEGIN_VERDICT, SHUTDOWN_CALLBACKS, USER_DATA } from '../livekit/internals.ts';
import type { Rig } from '../livekit/rig.ts';
import type { LocalInference } from './local-inference.ts';
import { type Keys, PLACEHOLDER, PLACEHOLDER_URL } from './keys.ts';
import { ROOM, type Room } from './room.ts';
import type { RoomSessions } from './room-sessions.ts';
import { plainState } from './state.ts';
import type { Deployment } from './worker.ts';

const JOB_ID = 'AJ_audiosim';
const WANTS_METADATA = /\bjob.metadata|^Unexpected end of JSON input/i;

/** One job of a worker, from its request to its shutdown callbacks, in the order that the SDK keeps. */
export class Job {
  readonly #rig: Rig;
  readonly #room: Room;
  readonly #sessions: RoomSessions;
  readonly #keys: Keys;
  #didCallerHangUp = false;

  constructor(rig: Rig, room: Room, sessions: RoomSessions, keys: Keys) {
    this.#rig = rig;
    this.#room = room;
    this.#sessions = sessions;
    this.#keys = keys;
  }

  /** Returns once a session is on the line, or the agent has turned the call away. */
  async start(deployment: Deployment, inference: LocalInference, line: Line): Promise<Running> {
    const rig = this.#rig;
    const { agents } = rig.sdk;
    const { agent } = deployment;
    await inference.prepare();
    const proc = new agents.JobProcess();
    await agent.prewarm?.(proc);
    const info = await this.#accept(deployment);
    const job = new agents.JobContext(proc, info, this.#room.rtc, () => {}, this.#room.hangUp, inference);
    const wait = job.waitForParticipant.bind(job);
    job.waitForParticipant = (identity) => {
      this.#room.expectCaller(identity);
      return wait(identity);
    };
    const inJob = <T>(work: () => T) => agents.runWithJobContext(job, work);

    await this.#untilOnTheLine(inJob(async () => agent.entry(job)));
    line.onPacket((packet) => {
      if (packet.kind !== 'hangup') return inJob(() => this.#sessions.push(packet));
      this.#didCallerHangUp = !rig.ending;
      rig.ending = true;
    });
    const stop = () => inJob(() => this.#shutDown(deployment, job));
    return { observes: [], ...this.#sessions.running, stop };
  }

  async #untilOnTheLine(entry: Promise<void>): Promise<void> {
    const rig = this.#rig;
    const { clock, scenario } = rig.call;
    let hasReturned = false;
    const crashed = new Promise<void>((resolve) => {
      entry.then(
        () => (hasReturned = true),
        (error: unknown) => {
          // The hang-up may take away what it was waiting for.
          if (!rig.ending) rig.call.fail(this.#explain(error));
          resolve();
        },
      );
    });
    const isLate = await Promise.race([
      Promise.race([this.#sessions.ready, this.#room.hungUp, crashed]).then(() => false),
      new Promise((resolve) => rig.onEnd(clock.at(clock.now() + scenario.timeout, () => resolve(true)))),
    ]);
    if (!isLate) return;
    const waiting = `after ${toMs(scenario.timeout) / 1000} s it still waits. If it is slow, raise timeout`;
    const why = this.#sessions.session ? 'pass room: ctx.room to session.start' : 'it starts none';
    throw configError(
      `the entry put no AgentSession in the room: ${hasReturned ? why : waiting}. ` +
        'An agent that needs real tracks or a frontend takes transport: livekit.',
    );
  }

  /** An entry that stops for want of what a dispatch would bring has not crashed. */
  #explain(error: unknown): unknown {
    const message = messageOf(error);
    const hasMetadata = this.#rig.call.scenario.agent.metadata !== undefined;
    if (hasMetadata || error instanceof AudiosimError || !WANTS_METADATA.test(message))
      return this.#keys.explain(error);
    return configError(`the job has no metadata, and the entry stopped (${message}): set agent.metadata`);
  }

  async #accept({ options }: Deployment): Promise<RunningJobInfo> {
    const { call, sdk } = this.#rig;
    const { metadata = '' } = call.scenario.agent;
    const job = new (sdk.require('@livekit/protocol') as typeof Protocol).Job({
      id: JOB_ID,
      room: ROOM,
      metadata: typeof metadata === 'string' ? metadata : JSON.stringify(metadata),
      agentName: options?.agentName ?? '',
      // Without userdata the agent runs as in production, where there is no simulation to ask about.
      attributes: call.userdata === undefined ? {} : { 'lk.simulator.dispatch': this.#simulation() },
    });
    const answers: JobAcceptArguments[] = [];
    const request = new sdk.agents.JobRequest(
      job,
      async () => {},
      async (answer) => void answers.push(answer),
    );
    await (options ? options.requestFunc(request) : request.accept());
    const [acceptArguments] = answers;
    if (!acceptArguments) {
      throw configError('the worker did not accept the job: give it the agent.metadata that it looks for');
    }
    Object.assign(this.#room.agentInfo, acceptArguments, { attributes: { ...acceptArguments.attributes } });
    const credentials = { token: PLACEHOLDER, apiKey: PLACEHOLDER, apiSecret: PLACEHOLDER };
    return { acceptArguments, job, url: PLACEHOLDER_URL, workerId: 'AW_audiosim', ...credentials };
  }

  #simulation(): string {
    const { id, scenario, userdata } = this.#rig.call;
    return JSON.stringify({
      simulationRunId: 'audiosim',
      jobId: JOB_ID,
      mode: 'SIMULATION_MODE_AUDIO',
      scenario: { label: scenario.label ?? id, userdata: JSON.stringify(userdata) },
    });
  }

  async #shutDown({ agent }: Deployment, job: JobContext): Promise<{ state?: unknown }> {
    const { call, sdk } = this.#rig;
    const room = this.#room;
    const { session, running } = this.#sessions;
    // Audio that came just before the hang-up reaches the recogniser first.
    await sleep(call.clock, 0);
    if (running && agent.onSimulationEnd) await this.#askForVerdict(agent.onSimulationEnd, job);
    await this.#sessions.close();
    await this.#afterCall(() => agent.onSessionEnd?.(job));
    await room.rtc.disconnect();
    await Promise.all(SHUTDOWN_CALLBACKS.of(job).map((callback) => this.#afterCall(callback)));
    if (room.isPhoneCall() && !this.#didCallerHangUp && !room.isCallEnded()) {
      const text =
        'the agent left without deleting the room, so a caller on a phone would stay on a silent line';
      call.trace.note({ note: 'warning', text });
    }
    const isAgent = (value: object) => value instanceof sdk.agents.voice.Agent;
    return { state: session && plainState(USER_DATA.of(session), isAgent) };
  }

  async #askForVerdict(judge: NonNullable<Deployment['agent']['onSimulationEnd']>, job: JobContext) {
    const { call, sdk } = this.#rig;
    const { SimulationContext, SimulationRun, parseSimulationDispatch } = sdk.agents;
    const given = job.simulationContext();
    const simulation = given ?? new SimulationContext(parseSimulationDispatch(this.#simulation()), job);
    BEGIN_VERDICT.of(simulation).call(simulation, {
      simulatorVerdict: { success: true, reason: 'audiosim grades the call after it has ended' },
      run: new SimulationRun({ id: 'audiosim' }),
    });
    try {
      await judge(simulation);
    } catch (error) {
      if (given) throw error;
      this.#warnOf(error, 'onSimulationEnd gave no verdict, in a scenario with no userdata');
    }
    const verdict = simulation.userVerdict;
    if (verdict) call.emit({ event: 'agent_verdict', passed: verdict.success, reason: verdict.reason });
  }

  async #afterCall(callback: () => unknown): Promise<void> {
    try {
      await callback();
    } catch (error) {
      const isOutage =
        error instanceof this.#rig.sdk.agents.APIError ||
        /fetch failed|Connection error|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH/.test(messageOf(error));
      if (!isOutage) throw error;
      this.#warnOf(error, 'a service could not be reached after the call');
    }
  }

  #warnOf(error: unknown, what: string): void {
    const { call } = this.#rig;
    call.trace.note({ note: 'warning', text: `${what}: ${error instanceof Error ? error.name : 'Error'}` });
    call.log(`${what}  ${messageOf(error)}`);
  }
}
