import type { AgentDefinition, ServerOptions } from '@livekit/agents';
import { configError } from '../../errors/errors.ts';
import type { Rig } from '../livekit/rig.ts';
import { defaultExport, type Loader } from '../module/loader.ts';

export interface Deployment {
  readonly agent: AgentDefinition;
  readonly options: ServerOptions | undefined;
}

/** Finds what a file would serve, and keeps it from serving. */
export class Worker {
  /** What the user's files get in place of the SDK's own. */
  readonly exports: object;
  readonly #path: string;
  readonly #loader: Loader;
  #options: ServerOptions | undefined;

  constructor({ sdk }: Rig, path: string, loader: Loader) {
    this.#path = path;
    this.#loader = loader;
    const runApp = (options: ServerOptions) => void (this.#options = options);
    class AgentServer {
      readonly event = { on() {}, once() {} };

      constructor(options: ServerOptions) {
        runApp(options);
      }

      async run(): Promise<void> {}
      async drain(): Promise<void> {}
      async close(): Promise<void> {}
    }
    // The SDK's warnings go to the case's logs.
    const initializeLogger = () => {};
    this.exports = { initializeLogger, cli: { ...sdk.agents.cli, runApp }, AgentServer, Worker: AgentServer };
  }

  async load(): Promise<Deployment> {
    const main = await this.#loader.load();
    const options = this.#options;
    const found = defaultExport(options ? await this.#loader.load(options.agent) : main) as
      | Partial<AgentDefinition & { start: unknown }>
      | undefined;
    if (typeof found?.entry === 'function') return { agent: found as AgentDefinition, options };
    if (typeof found?.start === 'function') {
      throw configError(`${this.#path}  is written for audiosim: name it in agent.module, not agent.entry`);
    }
    throw configError(
      `${options?.agent ?? this.#path}  starts no LiveKit worker: agent.entry is the file that has ` +
        'export default defineAgent({ entry }), or a cli.runApp whose ServerOptions.agent names that file',
    );
  }
}
