import type { LogLine } from '../artifact/run.ts';
import { CallLog } from '../call/log.ts';
import { planOf } from '../call/plan.ts';
import { emptyResult } from '../call/result.ts';
import { Scrubber } from '../artifact/scrub.ts';
import { Child, describeEnding } from '../processes/child.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import { DEFAULT_WATCHDOG_MS, IMPORT_LIMIT_MS, RAISE_LIMIT, watchdogLimitMs } from '../suite/limit.ts';
import { CLEAN_UP_MS } from '../suite/messages.ts';
import type { CallJob, FromCall, ToCall } from './live-call.ts';
import type { Snapshot } from './protocol.ts';

/** A busy process gets this long to describe its call. After that, the last description serves. */
const LOOK_MS = 1000;
const MAX_WALL_WAIT_MS = 15 * 60_000;

/** The child process that holds one call, so that a restart loads fresh code and a crash spares the session. */
export class CallProcess {
  isOver = false;
  readonly #child = Child.fork<ToCall, FromCall>('debugger/call-child.js', [], { group: true });
  readonly #log: CallLog;
  readonly #loadLimitMs: number;
  #snapshot: Snapshot;
  #onSettled: (() => void) | undefined;
  #onSnapshot: (() => void)[] = [];
  #isSettled = false;

  constructor(job: CallJob) {
    const scrubber = new Scrubber(job.testCase.root);
    this.#log = new CallLog(() => scrubber);
    const plan = planOf(job.testCase, job);
    // An entry imports its vendors' libraries too.
    const isEntry = plan.agent.kind === 'file' && plan.agent.key === 'entry';
    this.#loadLimitMs = isEntry ? IMPORT_LIMIT_MS : DEFAULT_WATCHDOG_MS;
    this.#snapshot = {
      result: emptyResult(job.testCase, plan),
      history: [],
      history_from: 'trace',
    };
    this.#child.onMessage((message) => this.#take(message));
    this.#child.onLine((text) => this.#log.add(text));
    void this.#child.exited.then((ending) => {
      this.#child.kill();
      this.#break(`the agent's process died (${describeEnding(ending)})`);
    });
    this.#child.send({ kind: 'open', job });
  }

  get logs(): readonly LogLine[] {
    return this.#log.lines;
  }

  /** Resolves when the agent has answered everything, or the call is over. */
  async settled(): Promise<void> {
    if (this.#isSettled || this.isOver) return;
    const isVirtual = this.#snapshot.result.clock === 'virtual';
    const watchdogMs = watchdogLimitMs();
    // Loading the agent, in the first wait, takes seconds however short a limit suits its turns.
    const floorMs = this.#log.turn === 0 && this.#snapshot.result.simulated_ms === 0 ? this.#loadLimitMs : 0;
    const limitMs = isVirtual ? Math.max(watchdogMs, floorMs) : MAX_WALL_WAIT_MS;
    const timer =
      watchdogMs === 0
        ? undefined
        : setTimeout(() => {
            this.#break(`the agent hung: no answer in ${limitMs / 1000} s of real time. ${RAISE_LIMIT}`);
            this.#child.kill();
          }, limitMs);
    await new Promise<void>((resolve) => (this.#onSettled = resolve));
    clearTimeout(timer);
  }

  say(turns: readonly Turn[]): Promise<void> {
    this.#isSettled = false;
    this.#child.send({ kind: 'say', turns });
    return this.settled();
  }

  async look(): Promise<Snapshot> {
    // On the virtual clock nothing happens between lines.
    if (this.isOver || (this.#isSettled && this.#snapshot.result.clock === 'virtual')) return this.#snapshot;
    this.#child.send({ kind: 'look' });
    await new Promise<void>((resolve) => {
      this.#onSnapshot.push(resolve);
      setTimeout(resolve, LOOK_MS);
    });
    return this.#snapshot;
  }

  /** Hangs up, and lets the call clean up after itself. */
  async end(): Promise<void> {
    this.#child.send({ kind: 'hang_up' });
    await this.#child.stopWithin(CLEAN_UP_MS);
  }

  #take(message: FromCall): void {
    if (this.isOver) return;
    if (message.kind === 'turn') this.#log.turn = message.turn;
    else if (message.kind === 'log') this.#log.add(message.text);
    else this.#update(message.snapshot, message.kind);
  }

  #break(message: string): void {
    if (this.isOver) return;
    const result = {
      ...this.#snapshot.result,
      status: 'errored',
      error: { class: 'agent', message },
    } as const;
    this.#update({ ...this.#snapshot, result }, 'over');
  }

  #update(snapshot: Snapshot, moment: 'looked' | 'settled' | 'over'): void {
    this.#snapshot = snapshot;
    for (const resolve of this.#onSnapshot.splice(0)) resolve();
    if (moment === 'looked') return;
    this.#isSettled = true;
    this.isOver = moment === 'over';
    this.#onSettled?.();
  }
}
