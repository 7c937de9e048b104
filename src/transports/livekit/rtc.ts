import { createRequire } from 'node:module';
import type * as RtcNode from '@livekit/rtc-node';
import { atMost } from '../../clock/real.ts';
import { attempt, infraError, messageOf } from '../../errors/errors.ts';

export type Rtc = typeof RtcNode;

const DISPOSE_MS = 2000;

/** Where every copy of rtc-node keeps the one native client, which holds the process open. */
const shared = globalThis as { _ffiClientInstance?: unknown };

let users = 0;
let startedByUs = false;
let disposing: Promise<void> | undefined;

/**
 * rtc-node, for one call. Handles made by one copy mean nothing to another, so beside a module this is
 * the copy that its agents SDK uses.
 */
export async function borrowRtc(
  modulePath: string | undefined,
): Promise<{ rtc: Rtc; giveBack(): Promise<void> }> {
  await disposing;
  const rtc = load(entryBeside(modulePath) ?? createRequire(import.meta.url).resolve('@livekit/rtc-node'));
  if (users++ === 0) startedByUs = shared._ffiClientInstance === undefined;
  return {
    rtc,
    async giveBack() {
      if (--users > 0 || !startedByUs || shared._ffiClientInstance === undefined) return;
      // Forgetting the client makes the next use start another.
      disposing = atMost(DISPOSE_MS, rtc.dispose()).then(() => (shared._ffiClientInstance = undefined));
      await disposing;
    },
  };
}

function entryBeside(modulePath: string | undefined): string | undefined {
  if (modulePath === undefined) return undefined;
  const sdk = attempt(() => createRequire(modulePath).resolve('@livekit/agents'));
  return sdk && attempt(() => createRequire(sdk).resolve('@livekit/rtc-node'));
}

function load(entry: string): Rtc {
  const require = createRequire(entry);
  let rtc: Rtc;
  try {
    rtc = require(entry) as Rtc;
  } catch (error) {
    throw infraError(
      `@livekit/rtc-node does not load on this machine: ${messageOf(error).split('\n')[0]}. ` +
        'Install again without --omit=optional, on a platform that it supports',
    );
  }
  // It logs to standard output, where a report in JSON may be going, and exports no way to stop that.
  const logger = require.cache[entry.replace(/index\.cjs$/, 'log.cjs')]?.exports as
    | { log?: { level: string } }
    | undefined;
  if (logger?.log) logger.log.level = 'silent';
  return rtc;
}
