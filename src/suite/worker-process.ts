import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { LogLine } from '../artifact/run.ts';
import { erroredCase } from '../call/errored.ts';
import { MAX_LINE_LENGTH, MAX_LOG_LINES } from '../call/log.ts';
import type { CaseOutcome } from '../call/run-case.ts';
import { Scrubber } from '../artifact/scrub.ts';
import { real } from '../clock/real.ts';
import { agentError, infraError, messageOf } from '../errors/errors.ts';
import { PACKAGE_ROOT } from '../files/package.ts';
import { killWorker } from './kill.ts';
import { RAISE_LIMIT } from './limit.ts';
import { CLEAN_UP_MS, type FromWorker, type Job, LAST_WORDS_FD, type ToWorker } from './messages.ts';

// The built file, also when this one runs from source.
const WORKER_FILE = join(PACKAGE_ROOT, 'dist', 'suite', 'worker.js');
/** A process that the agent detached may hold the pipes open for ever. */
const PIPE_WAIT_MS = 500;

interface Flight {
  readonly job: Job;
  readonly land: (outcome: CaseOutcome) => void;
  /** Everything so far, and the part of it that the worker has not seen: output of native code and of children. */
  readonly logs: LogLine[];
  readonly rawLogs: LogLine[];
  started: boolean;
  turn: number;
}

/** One child process. Whatever becomes of it, the case that it was given gets an outcome. */
export class WorkerProcess {
  readonly closed: Promise<void>;
  readonly #child: ChildProcess;
  #flight: Flight | undefined;
  #usable = true;
  #exited = false;
  #lastWords = '';

  constructor() {
    const child = fork(WORKER_FILE, [String(process.pid)], {
      // Its own process group: Ctrl-C reaches it through the pool, and its children end with it.
      detached: process.platform !== 'win32',
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'pipe', 'ipc', 'pipe'],
    });
    this.#child = child;
    child.on('message', (message: FromWorker) => this.#take(message));
    for (const input of [child.stdout, child.stderr]) {
      if (input) createInterface({ input }).on('line', (text) => this.#logRaw(text));
    }
    const lastWords = child.stdio?.[LAST_WORDS_FD] as Readable | undefined;
    lastWords?.setEncoding('utf8').on('data', (text: string) => (this.#lastWords += text));
    this.closed = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.once('exit', (code, signal) => {
        this.#kill();
        this.#exited = true;
        const how = signal ? `signal ${signal}` : `exit status ${code}`;
        const timer = real.setTimeout(resolve, PIPE_WAIT_MS, how);
        child.once('close', () => {
          real.clearTimeout(timer);
          resolve(how);
        });
      });
    }).then((how) => this.#bury(how));
  }

  get isUsable(): boolean {
    return this.#usable;
  }

  run(job: Job): Promise<CaseOutcome> {
    return new Promise((land) => {
      this.#flight = { job, land, logs: [], rawLogs: [], started: false, turn: 0 };
      try {
        this.#send({ kind: 'run', ...job });
      } catch (error) {
        this.#flight = undefined;
        const why = `the scenario is not plain data: ${messageOf(error)}`;
        land(erroredCase(job.testCase, infraError(why), job.options));
      }
    });
  }

  /** Lets a call in flight clean up, then ends the process. */
  async end(): Promise<void> {
    this.#usable = false;
    if (this.#flight) this.#send({ kind: 'abort' });
    else this.#kill();
    const timer = real.setTimeout(() => this.#kill(), CLEAN_UP_MS);
    await this.closed;
    real.clearTimeout(timer);
  }

  #send(message: ToWorker): void {
    // A failure to send means that the process is dying, and that is reported.
    if (this.#child.connected) this.#child.send(message, () => {});
  }

  #kill(): void {
    this.#usable = false;
    if (this.#child.pid !== undefined && !this.#exited) killWorker(this.#child.pid);
  }

  #take(message: FromWorker): void {
    const flight = this.#flight;
    if (!flight) return;
    if (message.kind === 'started') flight.started = true;
    if (message.kind === 'turn') flight.turn = message.turn;
    if (message.kind === 'log') keep(flight.logs, message.line);
    if (message.kind !== 'done') return;
    this.#flight = undefined;
    if (message.spent || !this.#usable) this.#kill();
    const logs = [...message.outcome.logs, ...flight.rawLogs].sort((a, b) => a.turn - b.turn);
    flight.land({ ...message.outcome, logs });
  }

  #logRaw(text: string): void {
    const flight = this.#flight;
    if (!flight || text.trim() === '') return;
    const clean = new Scrubber(flight.job.testCase.root).text(text).slice(0, MAX_LINE_LENGTH);
    for (const lines of [flight.logs, flight.rawLogs]) keep(lines, { turn: flight.turn, text: clean });
  }

  #bury(how: string): void {
    this.#usable = false;
    const flight = this.#flight;
    let error = flight?.started
      ? agentError(`the agent's process died (${how})`)
      : infraError(`a worker process could not start (${how})`);
    if (this.#lastWords) {
      const { limitMs, stack } = JSON.parse(this.#lastWords) as { limitMs: number; stack: string };
      if (stack) this.#logRaw(`The agent was running:\n${stack}`);
      error = agentError(
        `the agent hung: it kept the process busy for ${limitMs / 1000} s of real time, in an endless loop or a ` +
          `blocking call. ${RAISE_LIMIT}. If it waits for time to pass, run with --clock wall`,
      );
    }
    this.#flight = undefined;
    for (const pipe of this.#child.stdio ?? []) pipe?.destroy();
    flight?.land({ ...erroredCase(flight.job.testCase, error, flight.job.options), logs: flight.logs });
  }
}

function keep(lines: LogLine[], line: LogLine): void {
  if (lines.push(line) > MAX_LOG_LINES) lines.shift();
}
