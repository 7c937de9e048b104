import { LOGGER, LOGGER_OPTIONS } from './internals.ts';

type Fields = Readonly<Record<string, unknown>>;
type Write = (text: string) => void;

const globals = globalThis as Record<symbol, unknown>;

const toStderr: Write = (text) => console.error(text);
let write = toStderr;

/** Lets an agent's files call the SDK's `log()` as they load, as they may in a worker. */
export function ensureLogger(): void {
  if (!globals[LOGGER]) install();
}

/** Sends the SDK's warnings and errors to `destination` until the returned function is called. */
export function logTo(destination: Write): () => void {
  install();
  write = destination;
  return () => {
    if (write === destination) write = toStderr;
  };
}

function install(): void {
  globals[LOGGER] = logger({});
  globals[LOGGER_OPTIONS] = { pretty: false, level: 'warn' };
}

/** As much of pino's interface as the SDK and its plugins use. */
function logger(bindings: Fields): object {
  const quiet = () => {};
  const loud =
    (level: string) =>
    (...args: unknown[]) =>
      write(`livekit ${level}: ${format(args, bindings)}`);
  return {
    level: 'warn',
    trace: quiet,
    debug: quiet,
    info: quiet,
    warn: loud('warning'),
    error: loud('error'),
    fatal: loud('error'),
    flush: (done?: () => void) => done?.(),
    isLevelEnabled: (level: string) => ['warn', 'error', 'fatal'].includes(level),
    bindings: () => bindings,
    child: (more: Fields) => logger({ ...bindings, ...more }),
  };
}

/** Nested objects are left out: a provider's options and responses hold keys. */
function format(args: readonly unknown[], bindings: Fields): string {
  const message = args.filter((arg) => typeof arg === 'string');
  const details = [bindings, ...args].flatMap((arg) => {
    if (arg instanceof Error) return [`\n${arg.stack ?? arg.message}`];
    if (typeof arg !== 'object' || arg === null) return [];
    return Object.entries(arg).flatMap(([key, value]: [string, unknown]) => {
      if (value instanceof Error) return [`\n${value.stack ?? value.message}`];
      const plain = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
      return plain ? [` ${key.replace('lk.pii.', '')}=${JSON.stringify(value)}`] : [];
    });
  });
  return message.join(' ') + details.join('');
}
