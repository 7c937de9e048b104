import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { voice } from '@livekit/agents';
import type { HostedCall, Running } from '../../contracts/agent.ts';
import type { Line } from '../../contracts/line.ts';
import { inRealTime } from '../../sandbox/scope.ts';
import { createAudioInput } from './audio-input.ts';
import { createAudioOutput } from './audio-output.ts';
import { followHandoffs } from './handoffs.ts';
import { internalsOf } from './internals.ts';
import { logTo } from './logger.ts';
import { Models } from './models.ts';
import { Rig } from './rig.ts';
import { loadSdk, SDK_NAME } from './sdk.ts';
import { SessionTrace } from './session-trace.ts';
import { checkSetup, type LiveKitFactory, type LiveKitSetup } from './setup.ts';
import { ToolRouter } from './tools.ts';
import { refuseOtherProfiles, TurnTaking } from './turn-taking.ts';

/** Builds the user's session, puts it on the line and starts it. */
export async function runSession(factory: LiveKitFactory, line: Line, call: HostedCall): Promise<Running> {
  refuseOtherProfiles(call.scenario);
  const loading = inRealTime(() => loadSdk(moduleDir(call)));
  const sdk = await call.clock.hold(`loading ${SDK_NAME}`, loading);
  call.usesPackage(SDK_NAME, sdk.version);
  const rig = new Rig(sdk, call);
  rig.onRestore(logTo((text) => call.log(text)));
  try {
    const models = new Models(rig);
    const { stt, tts, llm, vad } = models;
    const { userdata, now, timezone, caller } = call;
    const setup = checkSetup(sdk, await factory({ stt, tts, llm, vad, userdata, now, timezone, caller }));
    return await start(rig, line, models, setup);
  } catch (error) {
    rig.restore();
    throw error;
  }
}

function moduleDir({ dir, scenario }: HostedCall): string {
  const { module } = scenario.agent;
  return module ? dirname(realpathSync(resolve(dir, module))) : dir;
}

async function start(rig: Rig, line: Line, models: Models, setup: LiveKitSetup): Promise<Running> {
  const { call } = rig;
  const { session, agent } = setup;
  const Events = rig.sdk.agents.voice.AgentSessionEventTypes;
  const input = createAudioInput(rig);
  // A closing session lets go of its output after its last word, and half a second before it says `close`.
  const output = createAudioOutput(rig, line, () => internalsOf(session)._closing && hangUp());
  const turnTaking = new TurnTaking(rig, session);
  const trace = new SessionTrace(rig, session);
  const tools = new ToolRouter(rig, session, setup.tools ?? {});
  const toolSources: (() => voice.Agent['toolCtx'])[] = [];

  let closed: Promise<void> | undefined;
  const close = () => {
    rig.ending = true;
    // A timer, so that audio which came just before the hang-up reaches the recogniser first.
    closed ??= new Promise<void>((go) => call.clock.at(call.clock.now(), go)).then(() => {
      models.stt?.flushStreams();
      return session.close();
    });
    return closed;
  };
  const hangUp = () => {
    if (!rig.ending) line.send({ kind: 'hangup' });
    rig.ending = true;
  };
  /** Runs the user's callback without making the call wait for it. */
  const launch = (callback: () => unknown) => {
    (async () => callback())().catch((error: unknown) => rig.ending || call.fail(error));
  };

  followHandoffs(rig, session, {
    prepare(next) {
      models.prepare(session, next);
      turnTaking.prepare(next);
      failOnThrow(rig, session, next);
    },
    attach(activity) {
      trace.attach(activity);
      tools.attach(activity);
      toolSources.push(() => activity.tools);
    },
    overLimit: hangUp,
  });
  session.on(Events.AgentFalseInterruption, ({ resumed }) => resumed && output.resumedReply());
  session.on(Events.Close, hangUp);
  session.input.audio = input;
  session.output.audio = output;
  await session.start({ agent, record: false });

  line.onPacket((packet) => {
    if (packet.kind === 'played') return output.played(packet.id);
    if (rig.ending) return;
    if (packet.kind === 'audio') input.push(packet);
    if (packet.kind === 'hangup') close().catch((error: unknown) => call.fail(error));
    if (packet.kind === 'text') launch(() => answerText(rig, session, packet.text));
    if (packet.kind === 'dtmf') {
      call.emit({ event: 'dtmf_received', digit: packet.digit });
      launch(() => setup.onDtmf?.(packet.digit));
    }
  });
  launch(() => setup.onStart?.());

  return {
    observes: ['transcripts', 'commits', 'states', 'tools'],
    takesText: true,
    async stop() {
      try {
        for (const read of toolSources) tools.learn(read());
        for (const other of setup.agents ?? []) tools.learn(other.toolCtx);
        await close();
        if (toolSources.length > 0) tools.requireMockedToolsExist();
        return { state: await setup.state?.() };
      } finally {
        rig.restore();
      }
    },
  };
}

/** As a room answers a chat message, except that the reply in progress always gives way. */
function answerText({ call }: Rig, session: voice.AgentSession, text: string): void {
  call.emit({ event: 'turn_committed', transcript: text, reason: 'unknown' });
  if (session.agentState !== 'listening') session.interrupt({ force: true });
  session.generateReply({ userInput: text });
}

/** The SDK logs what these throw and carries on, which would show only as an agent that says nothing. */
function failOnThrow(rig: Rig, session: voice.AgentSession, agent: voice.Agent): void {
  const { StopResponse } = rig.sdk.agents.voice;
  for (const hook of ['onEnter', 'onExit', 'onUserTurnCompleted', 'llmNode', 'ttsNode', 'sttNode'] as const) {
    const run = agent[hook].bind(agent) as (...args: unknown[]) => Promise<never>;
    rig.patch(agent, hook, async (...args: unknown[]) => {
      try {
        return await run(...args);
      } catch (error) {
        const cutShort =
          rig.ending || internalsOf(session)._closing || (error as Error)?.name === 'AbortError';
        if (!cutShort && !(error instanceof StopResponse)) rig.call.fail(error);
        throw error;
      }
    });
  }
}
