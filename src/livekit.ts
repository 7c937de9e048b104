import { ensureLogger } from './agents/livekit/logger.ts';
import { runSession } from './agents/livekit/run-session.ts';
import type { LiveKitFactory } from './agents/livekit/setup.ts';
import type { Agent, HostedCall } from './contracts/agent.ts';

export type { LiveKitFactory, LiveKitParts, LiveKitSetup } from './agents/livekit/setup.ts';

ensureLogger();

/**
 * Puts a real `AgentSession` of `@livekit/agents` under test. The factory runs once for each call, and
 * builds the session from the parts handed in. Make the result the default export of `agent.module`.
 */
export function livekitAgent<UserData = unknown>(factory: LiveKitFactory<UserData>): Agent {
  return { start: (line, call) => runSession(factory as LiveKitFactory, line, call as HostedCall) };
}
