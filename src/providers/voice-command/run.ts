import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { real } from '../../clock/real.ts';
import { configError, infraError } from '../../errors/errors.ts';
import { explainFileError } from '../../files/explain.ts';
import { MEGABYTE, readBytes } from '../../files/read.ts';
import { secretsInEnvironment, withoutSecrets } from '../../files/secrets.ts';
import { OUTPUT, TEXT } from '../../scenario/schema/voice-command.ts';
import { fileStats } from './files.ts';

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
  const folder = written.includes(OUTPUT) ? mkdtempSync(join(tmpdir(), 'audiosim-voice-')) : undefined;
  const output = folder && join(folder, 'speech.wav');
  // With a space before it, "-5 degrees" cannot be taken for an option.
  const asArgument = text.replaceAll('\0', ' ').replace(/^[-@]/, ' $&');
  const args = written.map((arg) => (arg === TEXT ? asArgument : arg === OUTPUT ? output! : arg));
  try {
    const { stdout, said } = await run(program, args, written.includes(TEXT) ? '' : `${text}\n`, context);
    const wav = output ? fileStats(output) && readBytes(output, MAX_WAV_BYTES, context.shownAs) : stdout;
    if (wav?.length) return wav;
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
    const child = spawn(program, args, {
      cwd: dir,
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = '';
    const stop = () => killGroup(child);
    const settle = (error?: Error) => {
      real.clearTimeout(timer);
      for (const event of ENDINGS) process.off(event, stop);
      if (!error) return resolve({ stdout: Buffer.concat(chunks), said: lastWords(stderr) });
      stop();
      for (const stream of child.stdio) stream?.destroy();
      reject(error);
    };
    const fail = (what: string) => settle(infraError(`${shownAs}  ${program} ${what}${lastWords(stderr)}`));
    const timer = real.setTimeout(
      () => fail(`had not finished after ${limitMs / 1000} s: check that it exits after one text`),
      limitMs,
    );
    // A group of its own does not get the terminal's Ctrl-C. A signal that nobody handles is left to end this process.
    for (const event of ENDINGS)
      if (event === 'exit' || process.listenerCount(event) > 0) process.on(event, stop);

    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_WAV_BYTES) fail(`wrote over ${MAX_WAV_BYTES / MEGABYTE} MB: it should write one WAV`);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS);
    });
    // A program need not read its input.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error) =>
      settle(configError(`${shownAs}  ${program} cannot be run: ${explainFileError(error)}`)),
    );
    child.on('close', (status, signal) => {
      if (status === 0) settle();
      else fail(signal ? `was ended by ${signal}` : `exited with status ${status}`);
    });
  });
}

const ENDINGS = ['exit', 'SIGINT', 'SIGTERM', 'disconnect'] as const;

/** Ends a script's children too. */
function killGroup(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    child.kill('SIGKILL');
  }
}

function lastWords(stderr: string): string {
  const lines = withoutSecrets(stderr, secretsInEnvironment())
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  return ['', ...lines.slice(-SHOWN_STDERR_LINES)].join('\n  ');
}
