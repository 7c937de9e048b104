// Runs a WASI command in memory: arguments in, standard output and one file out.
// `node:wasi` is experimental, needs a real folder and crashes after some runs.
import { createRequire } from 'node:module';
import type * as Shim from '@bjorn3/browser_wasi_shim';

/** Node has WebAssembly, but its types come only with the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (
    module: object,
    imports: object,
  ) => { exports: { memory: { buffer: ArrayBuffer }; _start: () => void } };
};

export interface CommandOutput {
  readonly stdout: string;
  /** What the command wrote to the file that it opened. */
  readonly file: Buffer;
}

/** Memory never shrinks, so an instance that has grown past this is let go. */
const MAX_KEPT_BYTES = 96 * 1024 * 1024;

/** The arguments must be ASCII: the shim counts their characters for bytes. */
type Command = (args: readonly string[]) => CommandOutput;

/**
 * Compiles a command. Each run starts from the same memory, so none can affect the next. Copying that
 * memory back costs far less than a new instance, whose pages all have to be faulted in.
 */
export function compileCommand(wasm: Uint8Array): Command {
  const module = new WebAssembly.Module(wasm);
  let kept: ReturnType<typeof instantiate> | undefined;
  return (args) => {
    const instance = kept ?? instantiate(module);
    kept = undefined;
    const output = instance.run(args);
    if (instance.isReusable()) kept = instance;
    return output;
  };
}

function instantiate(module: object): { run: Command; isReusable(): boolean } {
  // Loaded here, since a run whose speech is all in the cache needs none of it.
  const shim = createRequire(import.meta.url)('@bjorn3/browser_wasi_shim') as typeof Shim;
  const { File, OpenFile, PreopenDirectory, WASI } = shim;
  const wasi = new WASI([], [], [], { debug: false });
  // The clock may be the agent's, and nothing in the output depends on it.
  const calls = { ...wasi.wasiImport, clock_time_get: () => 0 };
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls });
  // Growing the memory replaces its buffer.
  const memory = (): Buffer => Buffer.from(instance.exports.memory.buffer);
  const image = Buffer.from(memory());
  let exited = false;

  const run: Command = (args) => {
    const [stdin, stdout, stderr] = [new File([]), new File([]), new File([])];
    const folder = new PreopenDirectory('.', new Map());
    wasi.args = [...args];
    wasi.fds = [new OpenFile(stdin), new OpenFile(stdout), new OpenFile(stderr), folder];
    image.copy(memory().fill(0, image.length));
    const _start = () => {
      exited = true;
      instance.exports._start();
      exited = false;
    };
    const status = wasi.start({ exports: { ...instance.exports, _start } } as never);
    if (status !== 0) throw new Error(`exited with status ${status}`);
    const [file] = folder.dir.contents.values() as Iterable<Shim.File>;
    return { stdout: Buffer.from(stdout.data).toString(), file: Buffer.from(file?.data ?? []) };
  };
  // An exit leaves the stack pointer where it was, and that is not in the memory.
  return { run, isReusable: () => !exited && memory().length <= MAX_KEPT_BYTES };
}
