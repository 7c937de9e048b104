// One `agent.command` starts a LiveKit agent for the console and for a room. Each adds its own arguments.

const MODES = ['start', 'dev', 'console'];
const ENTRY = /\.(py|[cm]?[jt]s)$/;

/** `python agent.py dev` without its `dev`. */
function withoutMode(command: readonly string[]): string[] {
  return command.filter((word, index) => !(MODES.includes(word) && ENTRY.test(command[index - 1] ?? '')));
}

/** Only the Python SDK's own module takes an address, so `python agent.py` has to go through that. */
export function consoleCommand(command: readonly string[], address: string): string[] {
  const words = withoutMode(command);
  const entry = words.findIndex((word) => word.endsWith('.py'));
  if (words.includes('console')) return [...words, '--connect-addr', address];
  if (entry < 0) return [...words, 'console', '--connect-addr', address];
  const launcher = words.slice(0, entry).filter((word) => !['-m', 'livekit.agents', ...MODES].includes(word));
  const program = launcher.length > 0 ? launcher : ['python3'];
  return [...program, '-m', 'livekit.agents', 'console', words[entry]!, '--connect-addr', address];
}

/** In a simulation, a worker takes its job however busy the machine is, and opens no health port. */
export function workerCommand(command: readonly string[]): string[] {
  const words = withoutMode(command);
  return [...words, ...(words.includes('start') ? [] : ['start']), '--simulation'];
}
