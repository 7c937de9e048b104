import { delimiter, join } from 'node:path';
import { configError } from '../errors/errors.ts';
import { PACKAGE_ROOT } from '../files/package.ts';
import type { Part, Vendor } from './backing.ts';

type Env = Readonly<Record<string, string | undefined>>;

/** Holds the `sitecustomize` that points Python's Deepgram plugins, which read no variable, at ours. */
const PYTHON_SITE = join(PACKAGE_ROOT, 'python', 'audiosim', '_site');

const VENDORS = {
  deepgram: {
    parts: ['stt'],
    variable: 'AUDIOSIM_DEEPGRAM_URL',
    ours: 'ws://HOST',
    real: 'https://api.deepgram.com/v1',
  },
  openai: {
    parts: ['llm', 'tts'],
    variable: 'OPENAI_BASE_URL',
    ours: 'http://HOST/v1',
    real: 'https://api.openai.com/v1',
  },
  livekit: {
    parts: ['stt', 'llm', 'tts'],
    variable: 'LIVEKIT_INFERENCE_URL',
    ours: 'http://HOST/livekit/v1',
    real: 'https://agent-gateway.livekit.cloud/v1',
  },
} as const;

/** Plugins refuse to start without a key. It is as long as LiveKit wants a secret to be. */
const PLACEHOLDER = 'audiosim-stand-in-needs-no-real-key';

/** The variables that send an agent's plugins for these parts to the stand-ins. `env` is what it would have had. */
export function standInVariables(port: number, parts: readonly Part[], env: Env): Record<string, string> {
  const variables: Record<string, string> = {};
  const redirects = (vendor: Vendor) => VENDORS[vendor].parts.some((part) => parts.includes(part));
  for (const vendor of ['deepgram', 'openai', 'livekit'] as const) {
    const { variable, ours } = VENDORS[vendor];
    if (redirects(vendor)) variables[variable] = ours.replace('HOST', `127.0.0.1:${port}`);
  }
  const keys = [
    ...(redirects('deepgram') ? ['DEEPGRAM_API_KEY'] : []),
    ...(redirects('openai') ? ['OPENAI_API_KEY'] : []),
    ...(redirects('livekit') && !env.LIVEKIT_API_KEY
      ? ['LIVEKIT_INFERENCE_API_KEY', 'LIVEKIT_INFERENCE_API_SECRET']
      : []),
  ];
  for (const key of keys) if (!env[key]) variables[key] = PLACEHOLDER;
  if (redirects('deepgram')) {
    const others = (env.PYTHONPATH?.split(delimiter) ?? []).filter((folder) => folder !== PYTHON_SITE);
    variables.PYTHONPATH = [PYTHON_SITE, ...others].join(delimiter);
  }
  if (Object.keys(env).some((name) => /^(https?|wss?|all)_proxy$/i.test(name))) {
    const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
    variables.NO_PROXY = variables.no_proxy = direct;
  }
  return variables;
}

/** Where the agent would have gone by itself. An address on `ownPort` was exported for the stand-ins, and is not that. */
export function realAddress(vendor: Vendor, env: Env, ownPort?: number): string {
  const { variable, real } = VENDORS[vendor];
  const written = vendor === 'deepgram' ? undefined : env[variable];
  if (!written) return real;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol))
    throw configError(`${variable} must be an address such as ${real}`);
  return url.host === `127.0.0.1:${ownPort}` ? real : written;
}
