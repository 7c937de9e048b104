import { join } from 'node:path';
import { real } from '../../clock/real.ts';
import { agentError, attempt, type AudiosimError, configError } from '../../errors/errors.ts';
import { PACKAGE_ROOT } from '../../files/package.ts';
import { Child, type Ending } from '../../processes/child.ts';
import type { FromPython, Lookup, ToPython } from './protocol.ts';
import { versionMismatch } from './same-version.ts';

const LAUNCHER = join(PACKAGE_ROOT, 'python/audiosim/_launch.py');
const FIX = 'Set agent.python to the interpreter that runs your agent, such as .venv/bin/python.';
const PROTOCOL_FD = 3;
/** For a client that blocks, on whichever thread, and so cannot wait for a step. */
const LOOKUP_FD = 4;
/** How long it may take to clean up after a call. */
const END_WAIT_MS = 5000;
/** Its pipes stay open while a process that it started lives on. */
const LAST_OUTPUT_WAIT_MS = 200;

export interface InterpreterListener {
  onEnvelope(envelope: FromPython): void;
  /** What native code and child processes write. */
  onOutput(line: string): void;
  onDeath(error: AudiosimError): void;
  /** The body of the answer, or null for a request that has no stand-in. */
  onLookup?(request: Lookup): object | null;
}

/** The interpreter of the latest call, which resolves if it is fit for another. */
let idle: { key: string; interpreter: Interpreter; isFit: Promise<boolean> } | undefined;

/** A Python process that serves one call at a time. It ends with this process, and never keeps it alive. */
export class Interpreter {
  readonly #command: string;
  readonly #child: Child;
  #listener: InterpreterListener | undefined;
  #isReady = false;
  #isDead = false;
  #version: string | undefined;

  /** Reuses the last call's interpreter, which has the frameworks imported. */
  static async acquire(command: string): Promise<Interpreter> {
    const last = idle;
    idle = undefined;
    if (last?.key === keyOf(command)) {
      last.interpreter.#child.keepAlive(true);
      if ((await last.isFit) && !last.interpreter.#isDead) return last.interpreter;
    }
    last?.interpreter.kill();
    return new Interpreter(command);
  }

  private constructor(command: string) {
    if (process.platform === 'win32') throw configError('Python agents need Linux or macOS: use WSL');
    this.#command = command;
    // The hash seed is fixed as the interpreter starts, so it is the same for every case.
    const env = { ...process.env, PYTHONHASHSEED: '0', PYTHONUTF8: '1', ORT_DISABLE_TELEMETRY: '1' };
    const stdio = ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'] as const;
    this.#child = Child.spawn(command, ['-B', LAUNCHER], { env, stdio, guard: 'on-exit' });
    this.#child.onLine((line) => this.#onLine(line), [PROTOCOL_FD]);
    this.#child.onLine(
      (line) => {
        const answer = attempt(() => this.#listener?.onLookup?.(JSON.parse(line) as Lookup)) ?? null;
        this.#child.pipe(LOOKUP_FD)?.write(`${JSON.stringify(answer)}\n`);
      },
      [LOOKUP_FD],
    );
    this.#child.onLine((line) => line.trim() && this.#listener?.onOutput(line));
    void this.#child.drained(LAST_OUTPUT_WAIT_MS).then((ending) => this.#die(this.#explain(ending)));
  }

  listen(listener: InterpreterListener): void {
    this.#listener = listener;
  }

  send(envelope: ToPython): void {
    if (!this.#isDead) this.#child.pipe(PROTOCOL_FD)?.write(`${JSON.stringify(envelope)}\n`);
  }

  /** Ends the call, and keeps the interpreter for the next one if it cleans up well. */
  release(): void {
    if (this.#isDead) return;
    const isFit = new Promise<boolean>((resolve) => {
      const timer = real.setTimeout(() => settle(false), END_WAIT_MS).unref();
      const settle = (fit: boolean) => {
        real.clearTimeout(timer);
        if (!fit) this.kill();
        resolve(fit);
      };
      this.listen({
        onEnvelope: (envelope) => envelope.kind === 'ended' && settle(envelope.reusable),
        onOutput() {},
        onDeath: () => settle(false),
      });
    });
    this.send({ kind: 'end' });
    this.#child.keepAlive(false);
    idle?.interpreter.kill();
    idle = { key: keyOf(this.#command), interpreter: this, isFit };
  }

  kill(): void {
    this.#listener = undefined;
    this.#isDead = true;
    this.#child.destroy();
  }

  #onLine(line: string): void {
    let envelope: FromPython;
    try {
      envelope = JSON.parse(line) as FromPython;
    } catch {
      return this.#die(agentError("the agent wrote to file descriptor 3, which is audiosim's"));
    }
    if (envelope.kind === 'ready') {
      this.#isReady = true;
      const mismatch = versionMismatch(envelope.audiosim);
      if (mismatch) this.#die(mismatch);
    } else if (envelope.kind === 'too_old') this.#version = envelope.version;
    else this.#listener?.onEnvelope(envelope);
  }

  #explain({ status, signal, startError }: Ending): AudiosimError {
    if (startError) {
      const why = startError.code === 'ENOENT' ? 'was not found' : `cannot be run (${startError.code})`;
      return configError(`the Python interpreter ${this.#command} ${why}. ${FIX}`);
    }
    const how = signal ? `signal ${signal}` : `status ${status}`;
    if (this.#isReady)
      return agentError(`the agent's interpreter ended in the middle of the call, with ${how}`);
    return configError(
      this.#version
        ? `${this.#command} is Python ${this.#version}, and audiosim needs 3.10 or later. ${FIX}`
        : `${this.#command} is not a working Python interpreter: it ended with ${how}. ${FIX}`,
    );
  }

  #die(error: AudiosimError): void {
    const listener = this.#listener;
    this.kill();
    listener?.onDeath(error);
  }
}

/** These variables are read only as an interpreter starts. */
function keyOf(command: string): string {
  const read = Object.entries(process.env).filter(([name]) => name.startsWith('PYTHON') || name === 'PATH');
  return JSON.stringify([command, read]);
}
