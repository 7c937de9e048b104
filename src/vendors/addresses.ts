import { configError } from '../errors/errors.ts';
import type { Part } from '../scenario/parts.ts';
import type { Env, Vendor } from './protocol.ts';
import { VENDORS } from './table.ts';

/** Plugins refuse to start without a key. It is as long as LiveKit wants a secret to be. */
const PLACEHOLDER = 'audiosim-stand-in-needs-no-real-key';

/** The variables that send an agent's plugins for these parts to the stand-ins. `env` is what it would have had. */
export function standInVariables(port: number, parts: readonly Part[], env: Env): Record<string, string> {
  const variables: Record<string, string> = {};
  const vendors = VENDORS.filter(({ plugins }) => parts.some((part) => plugins[part]));
  for (const { redirect } of vendors)
    variables[redirect.variable] = redirect.address.replace('HOST', `127.0.0.1:${port}`);
  for (const key of vendors.flatMap((vendor) => vendor.keys(env)))
    if (!env[key]) variables[key] = PLACEHOLDER;
  for (const vendor of vendors) Object.assign(variables, vendor.variables?.(env));
  if (Object.keys(env).some((name) => /^(https?|wss?|all)_proxy$/i.test(name))) {
    const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
    variables.NO_PROXY = variables.no_proxy = direct;
  }
  return variables;
}

/** Where the agent would have gone by itself. An address on `ownPort` was exported for the stand-ins, and is not that. */
export function realAddress(vendor: Vendor, env: Env, ownPort?: number): string {
  const { variable, address: real } = vendor.real;
  const written = variable && env[variable];
  if (!written) return real;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol))
    throw configError(`${variable} must be an address such as ${real}`);
  return url.host === `127.0.0.1:${ownPort}` ? real : written;
}
