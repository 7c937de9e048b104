// Just enough of WASI preview 1 to run a command in memory: arguments in, standard output and one file out.
// `node:wasi` is experimental, needs a real folder and crashes after some runs.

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

const OK = 0;
const BAD_DESCRIPTOR = 8;
const NOT_SUPPORTED = 58;
const STDOUT = 1;
const FOLDER = 3;
const FILE = 4;

class Exit extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`exited with status ${status}`);
    this.status = status;
  }
}

/** Memory never shrinks, so an instance that has grown past this is let go. */
const MAX_KEPT_BYTES = 96 * 1024 * 1024;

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
  let encoded: Buffer[] = [];
  let stdout: Buffer[] = [];
  let file: Buffer[] = [];
  let exited = false;
  // Growing the memory replaces its buffer.
  const memory = (): Buffer => Buffer.from(instance.exports.memory.buffer);
  const store = (at: number, ...words: number[]): number => {
    words.forEach((word, i) => memory().writeUInt32LE(word, at + 4 * i));
    return OK;
  };

  const calls = {
    args_sizes_get(countAt: number, bytesAt: number) {
      store(countAt, encoded.length);
      return store(bytesAt, Buffer.concat(encoded).length);
    },
    args_get(pointersAt: number, textAt: number) {
      let at = textAt;
      encoded.forEach((arg, i) => {
        store(pointersAt + 4 * i, at);
        at += arg.copy(memory(), at);
      });
      return OK;
    },
    clock_time_get: (_clock: number, _precision: bigint, at: number) => store(at, 0, 0),
    fd_prestat_get: (fd: number, at: number) => (fd === FOLDER ? store(at, 0, 1) : BAD_DESCRIPTOR),
    fd_prestat_dir_name(_fd: number, at: number) {
      memory().write('.', at);
      return OK;
    },
    // An unknown file type, no flags, and every right.
    fd_fdstat_get: (_fd: number, at: number) => store(at, 0, 0, ...Array<number>(4).fill(0xffff_ffff)),
    fd_fdstat_set_flags: () => OK,
    path_open: (...parameters: number[]) => store(parameters[8]!, FILE),
    fd_write(fd: number, vectorsAt: number, count: number, writtenAt: number) {
      const bytes = memory();
      let written = 0;
      for (let i = 0; i < count; i++) {
        const start = bytes.readUInt32LE(vectorsAt + 8 * i);
        const chunk = Buffer.from(bytes.subarray(start, start + bytes.readUInt32LE(vectorsAt + 8 * i + 4)));
        if (fd === STDOUT) stdout.push(chunk);
        if (fd === FILE) file.push(chunk);
        written += chunk.length;
      }
      return store(writtenAt, written);
    },
    fd_read: () => NOT_SUPPORTED,
    fd_seek: () => NOT_SUPPORTED,
    fd_close: () => OK,
    proc_exit(status: number): never {
      throw new Exit(status);
    },
  };

  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls });
  const image = Buffer.from(memory());

  const run: Command = (args) => {
    encoded = args.map((arg) => Buffer.from(`${arg}\0`));
    [stdout, file] = [[], []];
    image.copy(memory().fill(0, image.length));
    try {
      instance.exports._start();
    } catch (error) {
      if (!(error instanceof Exit) || error.status !== 0) throw error;
      exited = true;
    }
    return { stdout: Buffer.concat(stdout).toString(), file: Buffer.concat(file) };
  };
  // An exit leaves the stack pointer where it was, and that is not in the memory.
  return { run, isReusable: () => !exited && memory().length <= MAX_KEPT_BYTES };
}
