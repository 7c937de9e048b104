import { configError } from '../errors/errors.ts';
import type { Part } from '../scenario/parts.ts';
import type { Env, Vendor } from './protocol.ts';
import { redirectVariables } from './redirect/variables.ts';
import type { Host } from './server.ts';
import { VENDORS } from './table.ts';

/** Plugins refuse to start without a key. It is as long as LiveKit wants a secret to be. */
const PLACEHOLDER = 'audiosim-stand-in-needs-no-real-key';

/** The vendors that stand in for any of these parts, and the one that carries the call. */
export function vendorsFor(parts: readonly Part[], carrier?: string): Vendor[] {
  return VENDORS.filter(({ name, plugins }) => name === carrier || parts.some((part) => plugins[part]));
}

/** The variables that send an agent to these vendors' stand-ins. `env` is what it would have had. */
export function standInVariables(port: number, vendors: readonly Vendor[], env: Env): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const { address } of vendors)
    if (address) variables[address.variable] = address.standIn.replace('HOST', `127.0.0.1:${port}`);
  for (const vendor of vendors)
    for (const key of vendor.keys(env)) if (!env[key]) variables[key] = vendor.placeholder ?? PLACEHOLDER;
  const hosts = vendors.flatMap((vendor) => vendor.hosts);
  return { ...variables, ...redirectVariables(port, hosts, env) };
}

/** Where a request goes that is not for the stand-ins of `parts`. The carrier gets one only from an agent with an account. */
export function passingOn(
  parts: readonly Part[],
  env: Env,
  ownPort: () => number | undefined,
): Host['upstream'] {
  return (vendor, part) => {
    const hasAccount = vendor.keys(env).every((key) => env[key] && env[key] !== vendor.placeholder);
    const isKept = part ? !parts.includes(part) : hasAccount;
    return isKept ? realAddress(vendor, env, ownPort()) : undefined;
  };
}

/** Where the agent would have gone by itself. An address on `ownPort` was exported for the stand-ins, and is not that. */
export function realAddress({ address, hosts }: Vendor, env: Env, ownPort?: number): string {
  if (!address) return `https://${hosts[0]}/v1`;
  const { variable, real, isUsers } = address;
  const written = isUsers && env[variable];
  if (!written) return real;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol))
    throw configError(`${variable} must be an address such as ${real}`);
  return url.host === `127.0.0.1:${ownPort}` ? real : written;
}
