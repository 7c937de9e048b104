import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { HostedAgent, HostedCall, Running } from '../../contracts/agent.ts';
import type { Line } from '../../contracts/line.ts';
import { Models } from '../livekit/models.ts';
import { openRig } from '../livekit/run-session.ts';
import { SDK_NAME } from '../livekit/sdk.ts';
import { type Sandbox, sandboxedAgent } from '../module/sandboxed.ts';
import { Job } from './job.ts';
import { Keys } from './keys.ts';
import { LocalInference } from './local-inference.ts';
import { standInForMedia } from './media.ts';
import { adaptPlugin } from './plugins.ts';
import { createRoom } from './room.ts';
import { RoomSessions } from './room-sessions.ts';
import { serveApi } from './server-api.ts';
import { swapModels } from './swaps.ts';
import { Worker } from './worker.ts';

/** Runs a worker's own file up to where it would register with a server, and gives it one job. */
export function entryAgent(path: string): HostedAgent {
  return sandboxedAgent(path, 'entry', async (sandbox) => ({
    start: (line, call) => runEntry(realpathSync(path), sandbox, line, call),
  }));
}

async function runEntry(path: string, sandbox: Sandbox, line: Line, call: HostedCall): Promise<Running> {
  const rig = await openRig(call, dirname(path));
  const cwd = process.cwd();
  rig.onEnd(() => process.chdir(cwd));
  process.chdir(projectOf(dirname(path)) ?? dirname(path));
  rig.patch(process, 'argv', [process.execPath, path, 'start']);

  const keys = new Keys(rig, sandbox);
  const inference = new LocalInference(rig);
  const models = new Models(rig);
  const room = createRoom(rig, line);
  const loader = sandbox.loader((name, exports) =>
    name === SDK_NAME ? sdkExports : adaptPlugin(rig, name, exports, { avatarFor, inference }),
  );
  const sessions = new RoomSessions(rig, line, room, models, loader);
  const worker = new Worker(rig, path, loader);
  const { avatarFor, mediaExports } = standInForMedia(rig, sessions);
  const sdkExports = { ...rig.sdk.agents, ...mediaExports, ...worker.exports };
  swapModels(rig, models, loader, () => sessions.isOver);
  serveApi(rig, sandbox.scope, room, sessions);

  const job = new Job(rig, room, sessions, keys);
  try {
    return await job.start(await worker.load(), inference, line);
  } catch (error) {
    throw keys.explain(error);
  }
}

function projectOf(dir: string): string | undefined {
  if (existsSync(join(dir, 'package.json'))) return dir;
  return dir === dirname(dir) ? undefined : projectOf(dirname(dir));
}
