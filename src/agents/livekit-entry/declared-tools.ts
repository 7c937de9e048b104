import type { Recorder } from '../../trace/recorder.ts';
import type { Loader } from '../module/loader.ts';

const KEYED = /([\w$-]+)['"]?\s*[:=]\s*(?:\w+\.)*tool\s*[(<]/g;
const NAMED = /\btool\s*(?:<[^(]*>)?\(\s*\{[^{}]*?\bname:\s*['"`]([\w$-]+)/g;

/** Read from the source, since an agent that the call did not reach may never have been constructed. */
export class DeclaredTools {
  readonly #trace: Recorder;
  readonly #loader: Loader;
  readonly #notOffered = new Set<string>();

  constructor(trace: Recorder, loader: Loader) {
    this.#trace = trace;
    this.#loader = loader;
    trace.onEntry((entry) => {
      if (entry.kind === 'note' && entry.note.note === 'tool_not_offered')
        this.#notOffered.add(entry.note.name);
    });
  }

  has(name: string): boolean {
    return this.#names().includes(name);
  }

  /** Less those that a rule wanted in vain: a tool may be taken from its agent and stay in the file. */
  note(): void {
    this.#trace.note({
      note: 'tools_known',
      names: this.#names().filter((name) => !this.#notOffered.has(name)),
    });
  }

  #names(): string[] {
    const matches = this.#loader.sources.flatMap((source) => [
      ...source.matchAll(KEYED),
      ...source.matchAll(NAMED),
    ]);
    return matches.map(([, name]) => name!);
  }
}
