import { spawnSync } from 'node:child_process';

const TIME_LIMIT_MS = 10 * 60_000;

/** Runs a program, and throws with its output unless it exits as expected and prints what `shows` matches. */
export function run(program, args, { exits = [0], shows, env, ...options }) {
  // What npm sets for its own scripts would point a nested npm back at this checkout.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|INIT_CWD|GITHUB_STEP)/.test(name),
  );
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    timeout: TIME_LIMIT_MS,
    maxBuffer: 2 ** 28,
    env: { ...Object.fromEntries(inherited), NO_COLOR: '1', ...env },
    ...options,
  });
  const output = `${stdout ?? ''}${stderr ?? ''}${error?.message ?? ''}`;
  if (exits.includes(status) && (!shows || shows.test(output))) return stdout;
  const wanted = `exit ${exits.join(' or ')}${shows ? ` and ${shows}` : ''}`;
  throw new Error(
    `${[program, ...args].join(' ')}\nexited ${status}; expected ${wanted}\n${output.slice(-3000)}`,
  );
}

export function npmInstall(cwd, ...packages) {
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...packages], { cwd });
}
