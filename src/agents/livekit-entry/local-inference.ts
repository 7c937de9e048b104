import type { InferenceRunner } from '@livekit/agents';
import { inRealTime } from '../../sandbox/scope.ts';
import type { Rig } from '../livekit/rig.ts';

/** The runners of `@livekit/agents-plugin-livekit`. */
const DETECTOR_METHOD = /^lk_end_of_utterance/;
const NOT_DOWNLOADED = /not found locally|not found in cache/;

/** Loaded once for all calls, by their file. They keep nothing between predictions. */
const runners = new Map<string, Promise<InferenceRunner>>();

/** The job's inference executor: runs the models that a worker keeps in a process of their own. */
export class LocalInference {
  readonly #rig: Rig;
  readonly #missing = new Set<string>();

  constructor(rig: Rig) {
    this.#rig = rig;
  }

  /** Finds out which turn detectors lack their model, before one is constructed. */
  async prepare(): Promise<void> {
    const methods = Object.keys(this.#rig.sdk.agents.InferenceRunner.registeredRunners);
    for (const method of methods.filter((each) => DETECTOR_METHOD.test(each))) {
      await this.#runnerOf(method).catch((error: unknown) => {
        if (NOT_DOWNLOADED.test(String(error))) this.#missing.add(method);
      });
    }
  }

  lacksModel(method: string): boolean {
    return this.#missing.has(method);
  }

  async doInference(method: string, data: unknown): Promise<unknown> {
    const runner = await this.#runnerOf(method);
    const result = inRealTime(() => runner.run(data));
    return this.#rig.call.clock.hold('the turn detector', result);
  }

  #runnerOf(method: string): Promise<InferenceRunner> {
    const url = this.#rig.sdk.agents.InferenceRunner.registeredRunners[method]!;
    const runner = runners.get(url) ?? inRealTime(() => load(url));
    runners.set(url, runner);
    return this.#rig.call.clock.hold(`the import of ${method}`, runner);
  }
}

async function load(url: string): Promise<InferenceRunner> {
  const { default: Runner } = (await import(url)) as { default: new () => InferenceRunner };
  const runner = new Runner();
  await runner.initialize();
  return runner;
}
