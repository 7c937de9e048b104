import fs from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';

/** Output with no line end is passed on once there is this much of it. */
const MAX_LINE_LENGTH = 100_000;

type Write = (...args: unknown[]) => unknown;

/** Cuts output into lines. A secret is only found in a whole line, since a write may end anywhere. */
class Lines {
  readonly #decoder = new StringDecoder();
  readonly #log: (line: string) => void;
  #rest = '';

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  write(chunk: string | Uint8Array): void {
    const text = this.#rest + (typeof chunk === 'string' ? chunk : this.#decoder.write(chunk));
    const end = text.length > MAX_LINE_LENGTH ? text.length : text.lastIndexOf('\n') + 1;
    this.#rest = text.slice(end);
    this.#pass(text.slice(0, end));
  }

  flush(): void {
    this.#pass(this.#rest);
    this.#rest = '';
  }

  #pass(text: string): void {
    if (text.trim() === '') return;
    const clean = stripVTControlCharacters(text);
    for (const line of clean.trimEnd().split(/\r?\n/)) this.#log(line);
  }
}

let captured: Map<unknown, Lines> | undefined;

/** Sends standard output and error to `log` until the returned function is called. */
export function captureOutput(log: (line: string) => void): () => void {
  const streams = new Map([1, 2].map((descriptor) => [descriptor, new Lines(log)]));
  captured = streams;
  return () => {
    for (const lines of streams.values()) lines.flush();
    // What a call prints after its end belongs to no case.
    if (captured === streams)
      captured = new Map([1, 2].map((descriptor) => [descriptor, new Lines(() => {})]));
  };
}

export function patchOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    const write = stream.write.bind(stream) as Write;
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
      const lines = captured?.get(stream.fd);
      if (!lines) return write(chunk, ...rest) as boolean;
      lines.write(chunk);
      callBack(rest);
      return true;
    };
  }
  // Loggers such as pino write to the descriptor.
  for (const name of ['write', 'writeSync'] as const) {
    const write = fs[name] as Write;
    const replacement = (descriptor: unknown, data: string | Uint8Array, ...rest: unknown[]) => {
      const lines = captured?.get(descriptor);
      if (!lines) return write(descriptor, data, ...rest);
      lines.write(data);
      const length = Buffer.byteLength(data);
      callBack(rest, null, length, data);
      return length;
    };
    // Keeps the symbol that tells `promisify` what the callback's arguments are called.
    Object.defineProperties(replacement, Object.getOwnPropertyDescriptors(write));
    Object.assign(fs, { [name]: replacement });
  }
}

function callBack(args: unknown[], ...results: unknown[]): void {
  const callback = args.at(-1);
  if (typeof callback === 'function') process.nextTick(callback, ...results);
}
