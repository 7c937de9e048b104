import { randomBytes } from 'node:crypto';
import type { HostedCall } from '../../contracts/agent.ts';
import { agentError } from '../../errors/errors.ts';
import { AgentProcess, startLimitMs } from '../agent-process.ts';
import { workerCommand } from '../livekit-command.ts';
import { holdsWithin } from '../waiting.ts';

/** Both SDKs log this. A job that is dispatched before it is lost. */
const REGISTERED = /registered worker/;

/** A worker that `agent.command` starts for one call. */
export class OwnWorker {
  /** Under a name of its own it takes no real caller's job, and no other worker takes this one. */
  readonly agentName = `audiosim-${randomBytes(8).toString('hex')}`;
  readonly #call: HostedCall;
  readonly #process: AgentProcess;
  #isRegistered = false;

  constructor(call: HostedCall, env: NodeJS.ProcessEnv) {
    this.#call = call;
    const command = workerCommand(call.scenario.agent.command!);
    this.#process = new AgentProcess(command, { ...env, LIVEKIT_AGENT_NAME_OVERRIDE: this.agentName }, call);
    this.#process.onOutput = (line) => (this.#isRegistered ||= REGISTERED.test(line));
  }

  async registered(): Promise<void> {
    const limitMs = startLimitMs(this.#call);
    await holdsWithin(this.#call, limitMs, () => this.#isRegistered || this.#process.isDone);
    if (this.#isRegistered) return;
    const error = agentError(
      this.#process.isDone
        ? "the agent ended, and did not register as a worker: agent.command must run a LiveKit agent's entry file"
        : `the agent hung: it did not log "registered worker" within ${limitMs / 1000} s. Keep its log level at info. If it is only slow, raise timeout`,
    );
    this.#call.fail(error);
    throw error;
  }

  stop(): Promise<void> {
    return this.#process.stop();
  }
}
