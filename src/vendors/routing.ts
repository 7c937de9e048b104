import type { IncomingHttpHeaders } from 'node:http';
import type { Part } from '../scenario/parts.ts';
import { deepgram } from './deepgram/vendor.ts';
import { isUnder } from './hosts.ts';
import { livekit } from './livekit/vendor.ts';
import { openai } from './openai/vendor.ts';
import type { Route, Vendor } from './protocol.ts';
import { VENDORS } from './table.ts';

const LIVEKIT_PREFIX = /^\/livekit(?=[/?]|$)/;
const DEEPGRAM_PATH = /^(\/v\d)?\/(listen|speak|read|agent|auth|projects)\b/;

export interface Destination {
  readonly vendor: Vendor;
  readonly route: Route;
  /** Less any `/v1` at its start. */
  readonly path: string;
  readonly query: URLSearchParams;
  /** The vendor's host that the agent asked for, unless a variable gave it our address. */
  readonly hostname: string | undefined;
  /** For messages. It has no query, which may hold a key. */
  readonly shown: string;
  /** The same request at the vendor's. `base` is what the variable would have held. */
  onward(base: string): URL;
}

/** Whose request this is. That decides where its key may be sent. */
export function destinationOf(url: string, headers: IncomingHttpHeaders): Destination {
  const asked = (headers.host ?? '').replace(/\.?(:\d+)?$/, '').toLowerCase();
  const named = /^[\w.-]+$/.test(asked) ? VENDORS.find(({ hosts }) => isUnder(asked, hosts)) : undefined;
  const vendor = named ?? vendorAtOurAddress(url, headers);
  // Google's SDK writes two slashes.
  const rest = url.replace(LIVEKIT_PREFIX, '').replace(/^\/*/, '/');
  const [, version = '', path = '', search = ''] = /^(\/v1(?=[/?]|$))?([^?]*)(.*)$/s.exec(rest)!;
  const query = new URLSearchParams(search);
  return {
    vendor,
    route: routeOf(vendor, path, query),
    path,
    query,
    hostname: named && asked,
    shown: `${named ? asked : vendor.hosts[0]}${version}${path}`,
    onward(base) {
      if (named) return new URL(`https://${asked}${rest}`);
      const root = /^\/v\d/.test(path) ? base.replace(/\/v1\/?$/, '') : base.replace(/\/$/, '');
      return new URL(`${root}${path}${search}`);
    },
  };
}

/** OpenAI's variable and Deepgram's hold the same address. Only Deepgram's keys are sent as a `Token`. */
function vendorAtOurAddress(url: string, headers: IncomingHttpHeaders): Vendor {
  if (LIVEKIT_PREFIX.test(url)) return livekit;
  const isToken = /^token\b/i.test(headers.authorization ?? headers['sec-websocket-protocol'] ?? '');
  return isToken || DEEPGRAM_PATH.test(url) ? deepgram : openai;
}

/** Adds the names in the route's path to `query`. */
function routeOf({ routes, plugins }: Vendor, path: string, query: URLSearchParams): Route {
  for (const [template, route] of Object.entries(routes)) {
    const pattern = template.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+?)');
    const match = new RegExp(`^${pattern}/?$`).exec(path);
    if (!match) continue;
    for (const [name, value] of Object.entries(match.groups ?? {})) query.set(name, value);
    return route.otherFor?.(query) ?? route;
  }
  return { part: Object.keys(plugins)[0] as Part | undefined };
}
