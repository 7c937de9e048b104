import { delimiter, join } from 'node:path';
import { PACKAGE_ROOT } from '../../files/package.ts';
import type { Env } from '../protocol.ts';

const PYTHON_SITE = join(PACKAGE_ROOT, 'python', 'audiosim', '_site');
const NODE_PRELOAD = join(PACKAGE_ROOT, 'dist', 'vendors', 'redirect', 'preload.cjs');

/** What makes a Node or Python process, and those that it starts, connect to `port` in place of these hosts. */
export function redirectVariables(port: number, hosts: readonly string[], env: Env): Record<string, string> {
  const folders = (env.PYTHONPATH?.split(delimiter) ?? []).filter((folder) => folder !== PYTHON_SITE);
  const preload = `--require ${JSON.stringify(NODE_PRELOAD)}`;
  // Not `env`: Node has read its options before anything loads a `.env` file.
  const options = process.env.NODE_OPTIONS?.replace(preload, '') ?? '';
  const variables: Record<string, string> = {
    AUDIOSIM_REDIRECT: [port, ...hosts].join(','),
    PYTHONPATH: [PYTHON_SITE, ...folders].join(delimiter),
    NODE_OPTIONS: `${preload} ${options.trim()}`.trim(),
  };
  if (Object.keys(env).some((name) => /^(https?|wss?|all)_proxy$/i.test(name))) {
    const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1', ...hosts].filter(Boolean).join(',');
    variables.NO_PROXY = variables.no_proxy = direct;
  }
  return variables;
}
