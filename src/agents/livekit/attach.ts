import type { voice } from '@livekit/agents';
import type { Running } from '../../contracts/agent.ts';
import type { Line, Packet } from '../../contracts/line.ts';
import { createAudioInput } from './audio-input.ts';
import { createAudioOutput } from './audio-output.ts';
import { followHandoffs } from './handoffs.ts';
import { CLOSING, HOOKS } from './internals.ts';
import type { Models } from './models.ts';
import type { Rig } from './rig.ts';
import { SessionTrace } from './session-trace.ts';
import type { LiveKitSetup } from './setup.ts';
import { ToolRouter } from './tools.ts';
import { noteTurnSettings } from './turn-settings.ts';
import { TurnTaking } from './turn-taking.ts';

interface Attachment extends Omit<LiveKitSetup, 'agent'> {
  /** Whether an agent that the call did not reach has this tool. */
  readonly declaresTool?: (name: string) => boolean;
}

/** Puts a session that has yet to start on the line. Once it has started, the result lets the caller in. */
export function attach(rig: Rig, line: Line, models: Models, setup: Attachment) {
  const { call } = rig;
  const { session } = setup;
  const Events = rig.sdk.agents.voice.AgentSessionEventTypes;
  const input = createAudioInput(rig);
  // A closing session lets go of its output after its last word, and half a second before it says `close`.
  const output = createAudioOutput(rig, line, () => CLOSING.of(session) && hangUp());
  noteTurnSettings(rig, session);
  const turnTaking = new TurnTaking(rig, session);
  const trace = new SessionTrace(rig, session);
  const tools = new ToolRouter(rig, session, setup.tools ?? {});

  let closed: Promise<void> | undefined;
  const close = () => {
    rig.ending = true;
    // A timer, so that audio which came just before the hang-up reaches the recogniser first.
    closed ??= new Promise<void>((go) => call.clock.at(call.clock.now(), go)).then(() => {
      models.flushStreams();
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
    },
    overLimit: hangUp,
  });
  session.on(Events.AgentFalseInterruption, ({ resumed }) => resumed && output.resumedReply());
  session.on(Events.Close, hangUp);
  session.input.audio = input;
  session.output.audio = output;

  const onPacket = (packet: Packet) => {
    if (packet.kind === 'played') return output.played(packet.id);
    if (rig.ending) return;
    if (packet.kind === 'audio') input.push(packet);
    if (packet.kind === 'hangup') close().catch((error: unknown) => call.fail(error));
    if (packet.kind === 'text') launch(() => answerText(rig, session, packet.text));
    if (packet.kind === 'dtmf') {
      call.emit({ event: 'dtmf_received', digit: packet.digit });
      launch(() => setup.onDtmf?.(packet.digit));
    }
  };
  const stop = async () => {
    tools.learn(setup.agents ?? []);
    await close();
    tools.requireMockedToolsExist(setup.declaresTool);
    return { state: await setup.state?.() };
  };
  return (): Running => {
    line.onPacket(onPacket);
    launch(() => setup.onStart?.());
    return { observes: ['transcripts', 'commits', 'states', 'tools'], takesText: true, stop };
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
  for (const hook of HOOKS) {
    const run = agent[hook].bind(agent) as (...args: unknown[]) => Promise<never>;
    rig.patch(agent, hook, async (...args: unknown[]) => {
      try {
        return await run(...args);
      } catch (error) {
        const cutShort = rig.ending || CLOSING.of(session) || (error as Error)?.name === 'AbortError';
        if (!cutShort && !(error instanceof StopResponse)) rig.call.fail(error);
        throw error;
      }
    });
  }
}
