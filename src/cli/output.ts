import { once } from 'node:events';
import { secretsReplacer, withoutSecrets } from '../files/secrets.ts';

/** How to draw on standard output. */
export function terminalStyle(): { color: boolean; width: number } {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const isTerminal = process.stdout.isTTY && TERM !== 'dumb';
  const color = !NO_COLOR && (FORCE_COLOR === undefined ? Boolean(isTerminal) : FORCE_COLOR !== '0');
  return { color, width: process.stdout.columns || Number(COLUMNS) || 100 };
}

export function printLine(text = ''): void {
  process.stdout.write(withoutSecrets(text.endsWith('\n') ? text : `${text}\n`));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, secretsReplacer(), 2)}\n`);
}

/** Waits for a slow reader, so that a long output never piles up in memory. */
export async function printChunks(chunks: Iterable<string>): Promise<void> {
  try {
    for (const chunk of chunks) {
      if (process.stdout.destroyed) return;
      if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
