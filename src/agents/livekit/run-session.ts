import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { HostedCall, Running } from '../../contracts/agent.ts';
import type { Line } from '../../contracts/line.ts';
import { inRealTime } from '../../sandbox/scope.ts';
import { attach } from './attach.ts';
import { logTo } from './logger.ts';
import { Models } from './models.ts';
import { Rig } from './rig.ts';
import { loadSdk, SDK_NAME } from './sdk.ts';
import { checkSetup, type LiveKitFactory } from './setup.ts';
import { refuseOtherProfiles } from './turn-taking.ts';

/** Readies the copy of the SDK that the files in `dir` import. */
export async function openRig(call: HostedCall, dir: string): Promise<Rig> {
  refuseOtherProfiles(call.scenario);
  const loading = inRealTime(() => loadSdk(dir));
  const sdk = await call.clock.hold(`the import of ${SDK_NAME}`, loading);
  call.usesPackage(SDK_NAME, sdk.version);
  const rig = new Rig(sdk, call);
  rig.onEnd(logTo((text) => call.log(text)));
  return rig;
}

/** Builds a module's session, attaches it and starts it. */
export async function runSession(factory: LiveKitFactory, line: Line, call: HostedCall): Promise<Running> {
  const { module } = call.scenario.agent;
  const rig = await openRig(call, module ? dirname(realpathSync(resolve(call.dir, module))) : call.dir);
  const models = new Models(rig);
  const { stt, tts, llm, vad } = models;
  const { userdata, now, timezone, caller } = call;
  const realtime = models.realtime.part.bind(models.realtime);
  const setup = checkSetup(
    rig.sdk,
    await factory({ stt, tts, llm, realtime, vad, userdata, now, timezone, caller }),
  );
  const connect = attach(rig, line, models, setup);
  await setup.session.start({ agent: setup.agent, record: false });
  return connect();
}
