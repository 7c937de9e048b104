import type { CaseOutcome } from '../call/run-case.ts';
import type { Job } from './messages.ts';
import { WorkerProcess } from './worker-process.ts';

/** Child processes, started as they are needed, reused while they are sound. Each job at once gets its own. */
export class Pool {
  readonly #workers = new Set<WorkerProcess>();
  #idle: WorkerProcess[] = [];

  async run(job: Job): Promise<CaseOutcome> {
    this.#idle = this.#idle.filter((worker) => worker.isUsable);
    const worker = this.#idle.pop() ?? this.#start();
    const outcome = await worker.run(job);
    this.#idle.push(worker);
    return outcome;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#workers].map((worker) => worker.end()));
  }

  #start(): WorkerProcess {
    const worker = new WorkerProcess();
    this.#workers.add(worker);
    void worker.closed.then(() => this.#workers.delete(worker));
    return worker;
  }
}
