import { spawn } from 'node:child_process';
import { once } from 'node:events';

const TIME_LIMIT_MS = 10 * 60_000;
/** What npm sets for its own scripts would point a nested npm back at this checkout. */
const OF_THIS_SCRIPT = /^(npm_(package|lifecycle|config_local)|INIT_CWD|GITHUB_STEP)/;
/** With these, a page could reach a real server or a paid model. */
const OF_A_SERVICE = /^(LIVEKIT|OPENAI|DEEPGRAM)_/;

/** Runs a program, and throws with its output unless it exits as expected and prints what `shows` matches. */
export async function run(program, args, { exits = [0], shows, env, ...options } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !OF_THIS_SCRIPT.test(name) && !OF_A_SERVICE.test(name),
  );
  const child = spawn(program, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIME_LIMIT_MS,
    // Off a terminal, npx would fetch and run a package that it does not find installed.
    env: { ...Object.fromEntries(inherited), NO_COLOR: '1', npm_config_yes: 'false', ...env },
    ...options,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  const [status, signal] = await once(child, 'close');
  if (exits.includes(status) && (!shows || shows.test(output))) return output;
  const wanted = `exit ${exits.join(' or ')}${shows ? ` and ${shows}` : ''}`;
  throw new Error(
    `${[program, ...args].join(' ')}\nexited ${status ?? signal}; expected ${wanted}\n${output.slice(-3000)}`,
  );
}

export async function npmInstall(cwd, ...packages) {
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...packages], { cwd });
}
