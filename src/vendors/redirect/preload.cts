// Runs first in the agent's Node process, and sends its TLS connections to vendors' hosts to the stand-ins.
// fetch, ws and node:https all open theirs with tls.connect. It is CommonJS so that every Node can preload it.
import childProcess = require('node:child_process');
import modules = require('node:module');
import tls = require('node:tls');

/** `isPassedOn` marks audiosim's own connection to a vendor, should it run with these variables too. */
type Options = tls.ConnectionOptions & { isPassedOn?: boolean };

function redirectConnections(port: number, domains: readonly string[]): void {
  const connect = tls.connect as (...args: unknown[]) => tls.TLSSocket;
  tls.connect = (...args: unknown[]) => {
    // The forms are (options) and (port, host, options), each with a listener after it.
    const options = args.find((arg) => typeof arg === 'object') as Options | undefined;
    const host = (options?.host ?? (typeof args[1] === 'string' ? args[1] : '')).toLowerCase();
    const isVendors = domains.some((domain) => `.${host}`.endsWith(`.${domain}`));
    if (!isVendors || options?.socket || options?.isPassedOn) return connect(...args);
    // There is nobody to verify: the connection never leaves this machine.
    const here = { host: '127.0.0.1', port, servername: host, rejectUnauthorized: false };
    return connect({ ...options, ...here }, ...args.filter((arg) => typeof arg === 'function'));
  };
  modules.syncBuiltinESMExports();
}

/** A `.env` file may replace NODE_OPTIONS before a worker starts its jobs. Every way to start one ends in `spawn`. */
function keepInChildren(redirect: string): void {
  type Spawning = { spawn: (this: unknown, options: { envPairs?: string[] }) => unknown };
  const prototype = childProcess.ChildProcess.prototype as unknown as Spawning;
  const { spawn } = prototype;
  const preload = `--require ${JSON.stringify(__filename)}`;
  prototype.spawn = function (options) {
    const pairs = options.envPairs ?? [];
    const given = pairs.find((pair) => pair.startsWith('NODE_OPTIONS='))?.replace('NODE_OPTIONS=', '') ?? '';
    const envPairs = [
      ...pairs.filter((pair) => !/^(NODE_OPTIONS|AUDIOSIM_REDIRECT)=/.test(pair)),
      `NODE_OPTIONS=${given.includes(preload) ? given : `${preload} ${given}`}`,
      `AUDIOSIM_REDIRECT=${redirect}`,
    ];
    return spawn.call(this, { ...options, envPairs });
  };
}

const redirect = process.env.AUDIOSIM_REDIRECT;
if (redirect) {
  const [port, ...domains] = redirect.split(',');
  redirectConnections(Number(port), domains);
  keepInChildren(redirect);
}
