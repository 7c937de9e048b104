import { type ChildProcess, fork, type IOType, spawn, spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { atMost } from '../clock/real.ts';
import { PACKAGE_ROOT } from '../files/package.ts';

const IS_WINDOWS = process.platform === 'win32';

/** Why a process ended. With `startError`, it never ran. */
export interface Ending {
  readonly status?: number | null;
  readonly signal?: NodeJS.Signals | null;
  readonly startError?: NodeJS.ErrnoException;
}

interface ChildOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** By file descriptor. By default it has no input, and both outputs are piped. */
  readonly stdio?: readonly IOType[];
  /** It leads a process group: the terminal's Ctrl-C misses it, and a kill ends whatever it started too. */
  readonly group?: boolean;
  /** Ends it with this process: `on-exit` when this one exits, `always` even after a SIGKILL (for a group). */
  readonly guard?: 'on-exit' | 'always';
}

const killedOnExit = new Set<{ kill(): void }>();
process.on('exit', () => killedOnExit.forEach((child) => child.kill()));

/** A child process. One that was forked takes messages of type `To` and gives those of type `From`. */
export class Child<To extends object = never, From = never> {
  /** Never rejects. Some of its output may still be unread: see `drained`. */
  readonly exited: Promise<Ending>;
  readonly #process: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #isGroup: boolean;
  readonly #guard: ChildProcess | undefined;
  #isKilled = false;

  /** Runs a program, with no shell. */
  static spawn(program: string, args: readonly string[], options: ChildOptions = {}): Child {
    return new Child(spawn(program, args, nodeOptions(options)), options);
  }

  /** Runs a module of ours, named by its path under `dist/`. It answers through `takeParentChannel`. */
  static fork<To extends object, From>(
    module: string,
    args: readonly string[],
    options: ChildOptions = {},
  ): Child<To, From> {
    const { stdio, ...rest } = nodeOptions(options);
    // The built file, also when this one runs from source.
    const forked = fork(join(PACKAGE_ROOT, 'dist', module), args, {
      ...rest,
      execArgv: [],
      serialization: 'advanced',
      stdio: [...stdio.slice(0, 3), 'ipc', ...stdio.slice(3)],
    });
    return new Child(forked, options);
  }

  private constructor(child: ChildProcess, { group = false, guard }: ChildOptions) {
    this.#process = child;
    this.#isGroup = group;
    this.#closed = new Promise((resolve) => child.once('close', resolve));
    this.exited = new Promise((resolve) => {
      child.on('error', (startError) => resolve({ startError }));
      child.once('exit', (status, signal) => resolve({ status, signal }));
    });
    // Its ending says more than a broken pipe.
    for (const pipe of this.#pipes) pipe?.on('error', () => {});
    if (guard === 'always' && child.pid !== undefined && !IS_WINDOWS) this.#guard = guardGroup(child.pid);
    if (guard !== 'on-exit') return;
    killedOnExit.add(this);
    void this.#closed.then(() => killedOnExit.delete(this));
  }

  /** Missing if the system had no file descriptors left. */
  pipe(fd: number): Socket | undefined {
    return this.#pipes[fd] ?? undefined;
  }

  /** Lines of both outputs, unless told which file descriptors. */
  onLine(listener: (line: string) => void, fds: readonly number[] = [1, 2]): void {
    for (const input of fds.flatMap((fd) => this.pipe(fd) ?? [])) {
      createInterface({ input })
        .on('line', listener)
        .on('error', () => {});
    }
  }

  onMessage(listener: (message: From) => void): void {
    this.#process.on('message', listener);
  }

  /** Throws if the message is not plain data. One that cannot be delivered is dropped: the process is ending. */
  send(message: To): void {
    if (this.#process.connected) this.#process.send(message, () => {});
  }

  /** Once it has exited and its output is read. A process that it started can hold the pipes open, hence the limit. */
  async drained(limitMs: number): Promise<Ending> {
    const ending = await this.exited;
    if (!ending.startError) await atMost(limitMs, this.#closed);
    return ending;
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): void {
    const { pid, exitCode } = this.#process;
    // Once a group is gone, its number may become another's.
    if (pid === undefined || this.#isKilled) return;
    this.#isKilled = signal === 'SIGKILL';
    try {
      if (!this.#isGroup) this.#process.kill(signal);
      else if (!IS_WINDOWS) process.kill(-pid, signal);
      else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    } catch {
      // They have all ended already.
    }
  }

  /** Gives it this long to exit, having been asked to, and then kills what is left. */
  async stopWithin(graceMs: number): Promise<void> {
    await atMost(graceMs, this.exited);
    this.kill();
    await this.exited;
  }

  /** Kills it and drops whatever is unread. */
  destroy(): void {
    this.kill();
    this.keepAlive(false);
    for (const pipe of this.#pipes) pipe?.destroy();
    this.#guard?.kill('SIGKILL');
  }

  /** Whether this process stays alive for its sake. */
  keepAlive(keep: boolean): void {
    for (const handle of [this.#process, this.#process.channel, ...this.#pipes])
      handle?.[keep ? 'ref' : 'unref']();
  }

  /** Leaves it to run by itself, past the end of this process. */
  detach(): void {
    if (this.#process.connected) this.#process.disconnect();
    this.#process.unref();
  }

  get #pipes(): readonly (Socket | null)[] {
    return (this.#process.stdio ?? []) as (Socket | null)[];
  }
}

export function describeEnding({ status, signal, startError }: Ending): string {
  return startError?.message ?? (signal ? `signal ${signal}` : `exit status ${status}`);
}

/** Blocks until a program ends. Undefined unless it succeeds in time. */
export function outputOf(program: string, args: readonly string[], limitMs: number): string | undefined {
  const { stdout, status } = spawnSync(program, args, { encoding: 'utf8', timeout: limitMs });
  return status === 0 ? stdout : undefined;
}

function nodeOptions({ cwd, env, group, stdio = ['ignore', 'pipe', 'pipe'] }: ChildOptions) {
  return { cwd, env, stdio: [...stdio], detached: group && !IS_WINDOWS, windowsHide: true };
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
