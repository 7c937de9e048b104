import { stripVTControlCharacters } from 'node:util';
import { atMost } from '../clock/real.ts';
import { toMs } from '../clock/samples.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { agentError, configError } from '../errors/errors.ts';
import { Child } from '../processes/child.ts';

/** How long it has to wind up after SIGINT. */
const WIND_UP_MS = 1500;
/** Its pipes stay open while a process that it started lives on. */
const LAST_OUTPUT_MS = 300;

/** Importing a framework and loading its models takes several times as long as any reply. */
export function startLimitMs({ scenario }: HostedCall): number {
  const timeoutMs = toMs(scenario.timeout);
  return Math.min(4 * timeoutMs, timeoutMs + 60_000);
}

/** `agent.command`, in a process group of its own. An exit with a failure fails the call. */
export class AgentProcess {
  /** Whether it has exited with status 0, and all that it wrote has been read. */
  isDone = false;
  onOutput: ((line: string) => void) | undefined;
  readonly #child: Child;
  /** Resolves once it has exited and that has been reported. */
  readonly ended: Promise<void>;
  #stopping: Promise<void> | undefined;

  constructor([program, ...args]: readonly string[], env: NodeJS.ProcessEnv, call: HostedCall) {
    this.#child = Child.spawn(program!, args, {
      cwd: call.dir,
      env: { PYTHONUNBUFFERED: '1', ORT_DISABLE_TELEMETRY: '1', ...env },
      // LiveKit's SDK answers a second signal by killing its whole group, which must not be ours.
      group: true,
      guard: 'always',
    });
    this.#child.onLine((raw) => {
      const line = stripVTControlCharacters(raw).trimEnd();
      // What it says of being stopped would push out the lines that explain a failure.
      if (line === '' || (this.#stopping && call.failed)) return;
      call.log(line);
      this.onOutput?.(line);
    });
    this.ended = this.#child.exited.then(async ({ status, signal, startError }) => {
      if (startError) {
        const why =
          startError.code === 'ENOENT'
            ? "was not found on the PATH or from the scenario's folder"
            : `cannot be run (${startError.code})`;
        return call.fail(configError(`agent.command names ${program}, which ${why}`));
      }
      const wasAsked = this.#stopping !== undefined;
      await this.#child.drained(LAST_OUTPUT_MS);
      this.isDone = status === 0;
      const how = signal ? `was killed by ${signal}` : `exited with status ${status}`;
      if (!wasAsked && !this.isDone) call.fail(agentError(`the agent's process ${how}`));
    });
    call.signal.addEventListener('abort', () => void this.stop(), { once: true });
  }

  /** Ends it, and whatever it started. */
  stop(): Promise<void> {
    return (this.#stopping ??= this.#windUp());
  }

  async #windUp(): Promise<void> {
    this.#child.kill('SIGINT');
    await atMost(WIND_UP_MS, this.ended);
    this.#child.kill();
    await atMost(WIND_UP_MS, this.ended);
    this.#child.destroy();
  }
}
