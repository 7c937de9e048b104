import { AgentSession as pb } from '@livekit/protocol';
import type { AgentEvent, AgentState } from '../trace/events.ts';
import { failureIn, toolArguments, toolResult } from './tool-values.ts';

const STATES: Partial<Record<pb.AgentState, AgentState>> = {
  [pb.AgentState.AS_INITIALIZING]: 'initializing',
  [pb.AgentState.AS_THINKING]: 'thinking',
  [pb.AgentState.AS_SPEAKING]: 'speaking',
};

/** Python's SDK sends an error's repr. Node's sends only its label. */
const UNRECOVERABLE = /\brecoverable\W{1,3}false\b/i;

/** Turns the events that a LiveKit `AgentSession` reports, by whatever wire, into the trace's. */
export class SessionEvents {
  state: AgentState = 'initializing';
  /** Whether a reply has stopped for the caller, and has been neither dropped nor taken up again. */
  isPaused = false;
  readonly #emit: (event: AgentEvent) => void;
  /** By call id. The SDKs report one call in several ways. */
  readonly #tools = new Map<string, { name: string; completed: boolean }>();
  #userSpeaking = false;
  /** Whether speech has begun that has neither stopped short nor entered the conversation's history. */
  #replying = false;
  /** Whether words were recognised during that speech. */
  #heardOverReply = false;

  constructor(emit: (event: AgentEvent) => void) {
    this.#emit = emit;
  }

  take({ event }: pb.AgentSessionEvent): void {
    switch (event.case) {
      case 'agentStateChanged':
        return this.#onState(STATES[event.value.newState] ?? 'listening');
      case 'userStateChanged':
        return this.#onUserState(event.value.newState === pb.UserState.US_SPEAKING);
      case 'userInputTranscribed':
        return this.#onTranscript(event.value);
      case 'conversationItemAdded':
        return this.#onItem(event.value.item?.item);
      case 'functionToolsStarted':
        return event.value.functionCalls.forEach((call) => this.#start(call));
      case 'toolExecutionUpdated':
        return this.#onToolUpdate(event.value.update);
      case 'functionToolsExecuted':
        return this.#onToolsExecuted(event.value);
      case 'error':
        return this.#emit({
          event: 'error',
          source: 'session',
          message: event.value.message,
          recoverable: !UNRECOVERABLE.test(event.value.message),
        });
      default:
        return undefined;
    }
  }

  /** A pause is not reported as such. It shows as speech that stops for the caller, with nothing added to the history. */
  #onState(state: AgentState): void {
    const talkedOver = this.#replying && (this.#userSpeaking || this.#heardOverReply);
    if (this.state === 'speaking' && state === 'listening' && talkedOver) {
      this.isPaused = true;
      this.#replying = false;
      this.#emit({ event: 'agent_interrupted' });
    }
    if (state === 'speaking' && this.isPaused) this.#emit({ event: 'agent_resumed' });
    if (state !== 'listening') this.isPaused = false;
    if (state === 'speaking') this.#replying = true;
    this.#heardOverReply = false;
    this.state = state;
    this.#emit({ event: 'agent_state_changed', to_state: state });
  }

  /** The SDK's third state, `away`, is listening for longer. */
  #onUserState(speaking: boolean): void {
    if (speaking === this.#userSpeaking) return;
    this.#userSpeaking = speaking;
    this.#emit({ event: 'user_state_changed', to_state: speaking ? 'speaking' : 'listening' });
  }

  #onTranscript({ transcript, isFinal }: pb.AgentSessionEvent_UserInputTranscribed): void {
    if (!transcript) return;
    this.#heardOverReply = true;
    if (isFinal) this.#emit({ event: 'transcript_final', role: 'user', transcript });
    else this.#emit({ event: 'transcript_interim', role: 'user', transcript });
  }

  #onItem(item: pb.ChatContext_ChatItem['item'] | undefined): void {
    if (item?.case === 'agentHandoff' && item.value.oldAgentId) {
      this.#emit({
        event: 'agent_handoff',
        from_agent: item.value.oldAgentId,
        to_agent: item.value.newAgentId,
      });
    }
    if (item?.case !== 'message') return;
    const { role, content, interrupted } = item.value;
    const transcript = content
      .flatMap(({ payload }) => (payload.case === 'text' ? [payload.value] : []))
      .join(' ');
    if (role === pb.ChatRole.USER && transcript)
      this.#emit({ event: 'turn_committed', transcript, reason: 'unknown' });
    if (role !== pb.ChatRole.ASSISTANT) return;
    if (interrupted && this.#replying) this.#emit({ event: 'agent_interrupted' });
    this.#replying = this.isPaused = false;
    if (transcript) this.#emit({ event: 'transcript_final', role: 'agent', transcript });
  }

  #onToolUpdate(update: pb.AgentSessionEvent_ToolExecutionUpdated['update']): void {
    if (update.case === 'started' && update.value.functionCall) this.#start(update.value.functionCall);
    if (update.case !== 'ended') return;
    const { callId, status, message } = update.value;
    if (status === pb.ToolCallStatus.TC_DONE)
      this.#complete(callId, { result: message === undefined ? null : toolResult(message) });
    else this.#complete(callId, { error: message ?? 'the tool was cancelled' });
  }

  #onToolsExecuted({ functionCalls, functionCallOutputs }: pb.AgentSessionEvent_FunctionToolsExecuted): void {
    for (const call of functionCalls) {
      const answer = functionCallOutputs.find(({ callId }) => callId === call.callId);
      this.#start(call);
      if (answer?.isError) this.#complete(call.callId, { error: answer.output });
      else this.#complete(call.callId, { result: answer?.output ? toolResult(answer.output) : null });
      // A model may use an id again in a later turn.
      this.#tools.delete(call.callId);
    }
  }

  #start({ callId, name, arguments: json }: pb.FunctionCall): void {
    if (this.#tools.has(callId)) return;
    this.#tools.set(callId, { name, completed: false });
    this.#emit({ event: 'tool_execution_started', call_id: callId, name, arguments: toolArguments(json) });
  }

  #complete(callId: string, outcome: { result: unknown } | { error: string }): void {
    const tool = this.#tools.get(callId);
    // Only the last report of an error tells a crash from a ToolError.
    if (!tool || (tool.completed && !('error' in outcome && failureIn(outcome.error)))) return;
    tool.completed = true;
    this.#emit({ event: 'tool_execution_completed', call_id: callId, name: tool.name, ...outcome });
  }
}
