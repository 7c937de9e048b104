import { configError } from '../../errors/errors.ts';
import { loadEnvFiles } from '../../files/env.ts';

const NAMES = ['LIVEKIT_URL', 'LIVEKIT_API_KEY', 'LIVEKIT_API_SECRET'] as const;

export interface Credentials {
  /** `ws:` or `wss:`, with nothing secret in it. */
  readonly url: string;
  readonly key: string;
  readonly secret: string;
}

/** Puts them in the environment too, where child processes and the scrubbing of secrets find them. */
export function loadCredentials(): Credentials {
  const env = NAMES.every((name) => process.env[name]) ? process.env : loadEnvFiles(process.cwd());
  const values = NAMES.map((name) => env[name]?.trim() ?? '');
  const missing = NAMES.filter((_name, index) => !values[index]);
  if (missing.length > 0) {
    const which = missing.length === NAMES.length ? 'none is set' : `not set: ${missing.join(', ')}`;
    throw configError(
      `the livekit transport needs LIVEKIT_URL, LIVEKIT_API_KEY and LIVEKIT_API_SECRET (${which}). ` +
        'Set them in the environment, or in .env.local or .env in the working directory',
    );
  }
  const [url, key, secret] = values as [string, string, string];
  const credentials = { url: socketUrl(url), key, secret };
  NAMES.forEach((name, index) => (process.env[name] = values[index]));
  return credentials;
}

/** The value is never quoted: it may be a secret pasted on the wrong line. */
function socketUrl(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^(ws|http)s?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw configError(
      "LIVEKIT_URL must be the server's address alone, such as wss://example.livekit.cloud or ws://127.0.0.1:7880",
    );
  }
  return `${url.protocol.replace('http', 'ws')}//${url.host}${url.pathname.replace(/\/$/, '')}`;
}
