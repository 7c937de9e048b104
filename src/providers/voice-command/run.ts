import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { real } from '../../clock/real.ts';
import { configError, infraError } from '../../errors/errors.ts';
import { explainFileError } from '../../files/explain.ts';
import { makeTemporaryFolder } from '../../files/leftovers.ts';
import { isFile } from '../../files/paths.ts';
import { MEGABYTE, readBytes } from '../../files/read.ts';
import { secretsInEnvironment, withoutSecrets } from '../../files/secrets.ts';
import { Child } from '../../processes/child.ts';
import { OUTPUT, TEXT } from '../../scenario/schema/voice-command.ts';

const LIMIT_MS = 120_000;
const MAX_WAV_BYTES = 256 * MEGABYTE;
const KEPT_STDERR_CHARACTERS = 8000;
const SHOWN_STDERR_LINES = 10;

export interface RunContext {
  readonly dir: string;
  /** How errors name the command. */
  readonly shownAs: string;
  readonly limitMs?: number;
}

/** Runs the program with no shell, and resolves to the audio file that it wrote. */
export async function runVoice(
  command: readonly string[],
  text: string,
  context: RunContext,
): Promise<Buffer> {
  const [program = '', ...written] = command;
  const folder = written.includes(OUTPUT) ? makeTemporaryFolder() : undefined;
  const output = folder && join(folder, 'speech.wav');
  // With a space before it, "-5 degrees" cannot be taken for an option.
  const asArgument = text.replaceAll('\0', ' ').replace(/^[-@]/, ' $&');
  const args = written.map((arg) => (arg === TEXT ? asArgument : arg === OUTPUT ? output! : arg));
  try {
    const { stdout, said } = await run(program, args, written.includes(TEXT) ? '' : `${text}\n`, context);
    const wav = output ? isFile(output) && readBytes(output, MAX_WAV_BYTES, context.shownAs) : stdout;
    if (wav && wav.length > 0) return wav;
    const fix = output
      ? `nothing at ${OUTPUT}: put ${OUTPUT} where the program takes its output file`
      : `nothing to standard output: if the program writes a file, put ${OUTPUT} where it takes the name`;
    throw configError(`${context.shownAs}  ${program} wrote ${fix}${said}`);
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

function run(program: string, args: string[], input: string, context: RunContext) {
  const { dir, shownAs, limitMs = LIMIT_MS } = context;
  return new Promise<{ stdout: Buffer; said: string }>((resolve, reject) => {
    const stdio = ['pipe', 'pipe', 'pipe'] as const;
    const child = Child.spawn(program, args, { cwd: dir, stdio, group: true, guard: 'on-exit' });
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = '';
    const stop = () => child.kill();
    const settle = (error?: Error) => {
      real.clearTimeout(timer);
      for (const event of ENDINGS) process.off(event, stop);
      if (!error) return resolve({ stdout: Buffer.concat(chunks), said: lastWords(stderr) });
      child.destroy();
      reject(error);
    };
    const fail = (what: string) => settle(infraError(`${shownAs}  ${program} ${what}${lastWords(stderr)}`));
    const timer = real.setTimeout(
      () => fail(`had not finished after ${limitMs / 1000} s: check that it exits after one text`),
      limitMs,
    );
    // A group of its own does not get the terminal's Ctrl-C. A signal that nobody handles is left to end this process.
    for (const event of ENDINGS) if (process.listenerCount(event) > 0) process.on(event, stop);

    child.pipe(1)?.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_WAV_BYTES) fail(`wrote over ${MAX_WAV_BYTES / MEGABYTE} MB: it should write one WAV`);
    });
    child
      .pipe(2)
      ?.setEncoding('utf8')
      .on('data', (text: string) => {
        stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS);
      });
    child.pipe(0)?.end(input);
    void child.drained(limitMs).then(({ status, signal, startError }) => {
      if (startError)
        settle(configError(`${shownAs}  ${program} cannot be run: ${explainFileError(startError)}`));
      else if (status === 0) settle();
      else fail(signal ? `was ended by ${signal}` : `exited with status ${status}`);
    });
  });
}

const ENDINGS = ['SIGINT', 'SIGTERM', 'disconnect'] as const;

function lastWords(stderr: string): string {
  const lines = withoutSecrets(stderr, secretsInEnvironment())
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  return ['', ...lines.slice(-SHOWN_STDERR_LINES)].join('\n  ');
}
