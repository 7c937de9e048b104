import { erroredCase } from '../call/errored.ts';
import { CallLog } from '../call/log.ts';
import type { CaseOutcome } from '../call/run-case.ts';
import { Scrubber } from '../artifact/scrub.ts';
import { agentError, infraError, messageOf } from '../errors/errors.ts';
import { Child, describeEnding } from '../processes/child.ts';
import { RAISE_LIMIT } from './limit.ts';
import { CLEAN_UP_MS, type FromWorker, type Job, LAST_WORDS_FD, type ToWorker } from './messages.ts';

/** A process that the agent detached may hold the pipes open for ever. */
const PIPE_WAIT_MS = 500;

interface Flight {
  readonly job: Job;
  readonly land: (outcome: CaseOutcome) => void;
  /** Everything so far, and the part of it that the worker has not seen: output of native code and of children. */
  readonly log: CallLog;
  readonly rawLog: CallLog;
  started: boolean;
}

/** One child process. Whatever becomes of it, the case that it was given gets an outcome. */
export class WorkerProcess {
  readonly closed: Promise<void>;
  readonly #child = Child.fork<ToWorker, FromWorker>('suite/worker.js', [String(process.pid)], {
    group: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  #flight: Flight | undefined;
  #usable = true;
  #lastWords = '';

  constructor() {
    const child = this.#child;
    child.onMessage((message) => this.#take(message));
    child.onLine((text) => text.trim() && this.#flight?.rawLog.add(text));
    child.onLine((text) => (this.#lastWords = text), [LAST_WORDS_FD]);
    void child.exited.then(() => this.#kill());
    this.closed = child.drained(PIPE_WAIT_MS).then((ending) => this.#bury(describeEnding(ending)));
  }

  get isUsable(): boolean {
    return this.#usable;
  }

  run(job: Job): Promise<CaseOutcome> {
    return new Promise((land) => {
      const scrubber = () => new Scrubber(job.testCase.root);
      const log = new CallLog(scrubber);
      this.#flight = {
        job,
        land,
        log,
        rawLog: new CallLog(scrubber, (line) => log.keep(line)),
        started: false,
      };
      try {
        this.#child.send({ kind: 'run', ...job });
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
    if (this.#flight) this.#child.send({ kind: 'abort' });
    else this.#kill();
    await this.#child.stopWithin(CLEAN_UP_MS);
    await this.closed;
  }

  #kill(): void {
    this.#usable = false;
    this.#child.kill();
  }

  #take(message: FromWorker): void {
    const flight = this.#flight;
    if (!flight) return;
    if (message.kind === 'started') flight.started = true;
    if (message.kind === 'turn') flight.rawLog.turn = message.turn;
    if (message.kind === 'log') flight.log.keep(message.line);
    if (message.kind !== 'done') return;
    this.#flight = undefined;
    if (message.spent || !this.#usable) this.#kill();
    const logs = [...message.outcome.logs, ...flight.rawLog.lines].sort((a, b) => a.turn - b.turn);
    flight.land({ ...message.outcome, logs });
  }

  #bury(how: string): void {
    const flight = this.#flight;
    let error = flight?.started
      ? agentError(`the agent's process died (${how})`)
      : infraError(`a worker process could not start (${how})`);
    if (this.#lastWords) {
      const { limitMs, stack } = JSON.parse(this.#lastWords) as { limitMs: number; stack: string };
      if (stack) flight?.rawLog.add(`The agent was running:\n${stack}`);
      error = agentError(
        `the agent hung: it kept the process busy for ${limitMs / 1000} s of real time, in an endless loop or a ` +
          `blocking call. ${RAISE_LIMIT}. If it waits for time to pass, run with --clock wall`,
      );
    }
    this.#flight = undefined;
    this.#child.destroy();
    flight?.land({ ...erroredCase(flight.job.testCase, error, flight.job.options), logs: flight.log.lines });
  }
}
