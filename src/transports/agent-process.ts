import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { toMs } from '../clock/samples.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { agentError, configError } from '../errors/errors.ts';
import { atMost } from './waiting.ts';

const IS_WINDOWS = process.platform === 'win32';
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
  readonly #child: ChildProcess;
  readonly #guard: ChildProcess | undefined;
  /** Resolves once it has exited and that has been reported. */
  readonly ended: Promise<void>;
  #stopping: Promise<void> | undefined;

  constructor([program, ...args]: readonly string[], env: NodeJS.ProcessEnv, call: HostedCall) {
    const child = spawn(program!, args, {
      cwd: call.dir,
      env: { PYTHONUNBUFFERED: '1', ORT_DISABLE_TELEMETRY: '1', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      // LiveKit's SDK answers a second signal by killing its whole group, which must not be ours.
      detached: !IS_WINDOWS,
    });
    this.#child = child;
    this.#guard = child.pid === undefined || IS_WINDOWS ? undefined : guardGroup(child.pid);
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (raw) => {
        const line = stripVTControlCharacters(raw).trimEnd();
        // What it says of being stopped would push out the lines that explain a failure.
        if (line === '' || (this.#stopping && call.failed)) return;
        call.log(line);
        this.onOutput?.(line);
      });
    }
    const closed = new Promise((resolve) => child.once('close', resolve));
    this.ended = new Promise((resolve) => {
      child.on('error', ({ code }: NodeJS.ErrnoException) => {
        const why =
          code === 'ENOENT'
            ? "was not found on the PATH or from the scenario's folder"
            : `cannot be run (${code})`;
        call.fail(configError(`agent.command names ${program}, which ${why}`));
        resolve();
      });
      child.once('exit', (code, signal) => {
        const wasAsked = this.#stopping !== undefined;
        void atMost(LAST_OUTPUT_MS, closed).then(() => {
          this.isDone = code === 0;
          const how = signal ? `was killed by ${signal}` : `exited with status ${code}`;
          if (!wasAsked && !this.isDone) call.fail(agentError(`the agent's process ${how}`));
          resolve();
        });
      });
    });
    call.signal.addEventListener('abort', () => void this.stop(), { once: true });
  }

  /** Ends it, and whatever it started. */
  stop(): Promise<void> {
    return (this.#stopping ??= this.#windUp());
  }

  async #windUp(): Promise<void> {
    this.#signal('SIGINT');
    await atMost(WIND_UP_MS, this.ended);
    this.#signal('SIGKILL');
    await atMost(WIND_UP_MS, this.ended);
    for (const pipe of this.#child.stdio) pipe?.destroy();
    this.#guard?.kill('SIGKILL');
  }

  #signal(signal: NodeJS.Signals): void {
    const { pid, exitCode } = this.#child;
    if (pid === undefined) return;
    try {
      if (!IS_WINDOWS) process.kill(-pid, signal);
      else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    } catch {
      // They have all ended already.
    }
  }
}

/** A shell that kills the group when its input closes, which it does however audiosim ends, SIGKILL included. */
function guardGroup(pid: number): ChildProcess {
  const script = 'read -r _; kill -s KILL -- "-$1"';
  const guard = spawn('/bin/sh', ['-c', script, 'audiosim-guard', String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  return guard.on('error', () => {});
}
