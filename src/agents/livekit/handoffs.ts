import type { voice } from '@livekit/agents';
import { agentError } from '../../errors/errors.ts';
import { ACTIVITY, CLOSING, UPDATE_ACTIVITY } from './internals.ts';
import type { Rig } from './rig.ts';

/** With no `max_handoffs`, this many with no word from the caller is a loop. */
const LOOP = 100;

export interface HandoffListener {
  /** An agent is about to take over for the first time. Throwing ends the call as errored. */
  prepare(agent: voice.Agent): void;
  /** Its activity exists and has yet to start. */
  attach(activity: object): void;
  /** There was one handoff more than `max_handoffs`. */
  overLimit(): void;
}

/** Follows the call from agent to agent. A loop of handoffs takes no time, so it has to be cut here. */
export function followHandoffs(rig: Rig, session: voice.AgentSession, listener: HandoffListener): void {
  const { call, sdk } = rig;
  const prepared = new Set<voice.Agent>();
  const limit = call.scenario.max_handoffs;
  const count = { all: 0, sinceCallerSpoke: 0 };
  let halted = false;

  const guarded = (step: () => void) => {
    try {
      step();
    } catch (error) {
      halted = true;
      call.fail(error);
    }
  };

  const updateActivity = UPDATE_ACTIVITY.of(session).bind(session);
  UPDATE_ACTIVITY.patch(rig, session, (agent, options) => {
    if (!halted && !prepared.has(agent)) guarded(() => listener.prepare(agent));
    // A task that is cancelled at the end still has to return to the agent that started it.
    const refused = halted && !(CLOSING.of(session) && prepared.has(agent));
    if (refused) return Promise.resolve();
    prepared.add(agent);
    return updateActivity(agent, options);
  });

  const countHandoff = (from: string, to: string) => {
    call.emit({ event: 'agent_handoff', from_agent: from, to_agent: to });
    count.all++;
    count.sinceCallerSpoke++;
    if (limit !== undefined && count.all > limit) {
      halted = true;
      listener.overLimit();
    } else if (limit === undefined && count.sinceCallerSpoke >= LOOP) {
      throw agentError(
        `the agents handed the call on ${LOOP} times with no word from the caller, last from ${from} to ${to}. ` +
          'Set max_handoffs to grade this as a check.',
      );
    }
  };

  const Events = sdk.agents.voice.AgentSessionEventTypes;
  session.on(Events.UserInputTranscribed, () => (count.sinceCallerSpoke = 0));
  session.on(Events.ConversationItemAdded, ({ item }) => {
    if (item.type !== 'agent_handoff') return;
    call.trace.note({ note: 'step', name: item.newAgentId });
    guarded(() => {
      const activity = ACTIVITY.of(session);
      if (activity && rig.isNew(activity)) listener.attach(activity);
      if (item.oldAgentId !== undefined && !CLOSING.of(session))
        countHandoff(item.oldAgentId, item.newAgentId);
    });
  });
}
