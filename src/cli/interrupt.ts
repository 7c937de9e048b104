import { EXIT } from './exit.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A launcher such as npx passes on the Ctrl-C that the terminal has already delivered. */
const ECHO_MS = 500;

/** The first Ctrl-C asks the work to wind up and keep what it has. The second ends the process. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstMs: number | undefined;
  const onSignal = () => {
    if (firstMs !== undefined && performance.now() - firstMs > ECHO_MS) process.exit(EXIT.interrupted);
    if (firstMs === undefined) process.stderr.write('\nStopping. Press Ctrl-C again to quit at once.\n');
    firstMs ??= performance.now();
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
  }
}
