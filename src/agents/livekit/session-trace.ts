import type { llm, voice } from '@livekit/agents';
import { fromMs, type Samples } from '../../clock/samples.ts';
import { messageOf } from '../../errors/errors.ts';
import type { CommitReason } from '../../trace/events.ts';
import * as internals from './internals.ts';
import type { Rig } from './rig.ts';
import { delaysOf, onModelError, waitedForMore } from './versions.ts';

/** On the wall clock a commit that waited for a final comes a moment after it. */
const AT_ONCE = fromMs(15);

/** Writes what the session does to the call's trace. */
export class SessionTrace {
  readonly #rig: Rig;
  readonly #session: voice.AgentSession;
  #userSpeaking = false;
  #lastFinalAt: Samples = -Infinity;
  #expectsMore = false;
  #modelError: internals.ModelError | undefined;

  constructor(rig: Rig, session: voice.AgentSession) {
    this.#rig = rig;
    this.#session = session;
    const { call } = rig;
    const Events = rig.sdk.agents.voice.AgentSessionEventTypes;
    session.on(Events.AgentStateChanged, ({ newState }) => {
      call.emit({ event: 'agent_state_changed', to_state: newState === 'idle' ? 'listening' : newState });
    });
    session.on(Events.UserStateChanged, ({ newState }) => this.#onUserState(newState === 'speaking'));
    session.on(Events.UserInputTranscribed, (event) => this.#onTranscript(event));
    session.on(Events.EotPrediction, ({ probability, threshold }) => {
      this.#expectsMore = probability < threshold;
    });
    session.on(Events.ConversationItemAdded, ({ item }) => item.type === 'message' && this.#onMessage(item));
    session.on(Events.Error, (event) => {
      const error = 'recoverable' in event.error ? event.error : this.#modelError!;
      const source = error.type.replace(/_error$/, '');
      call.emit({
        event: 'error',
        source,
        message: messageOf('error' in error ? error.error : error),
        recoverable: error.recoverable,
      });
    });
  }

  attach(activity: object): void {
    onModelError(this.#rig, activity, (error) => (this.#modelError = error));
    const onEndOfTurn = internals.ON_END_OF_TURN.of(activity).bind(activity);
    internals.ON_END_OF_TURN.patch(this.#rig, activity, async (turn) => {
      const reason = this.#reasonFor(turn, activity);
      const committed = await onEndOfTurn(turn);
      if (committed && turn.newTranscript && !this.#isRealtime()) {
        this.#rig.call.emit({ event: 'turn_committed', transcript: turn.newTranscript, reason });
      }
      this.#expectsMore = false;
      return committed;
    });
  }

  #reasonFor(turn: internals.EndOfTurn, activity: object): CommitReason {
    if (internals.CLOSING.of(this.#session)) return 'hangup';
    if (internals.TURN_DETECTION.of(activity) === 'manual') return 'unknown';
    const { minDelay, maxDelay } = delaysOf(this.#session, activity);
    this.#expectsMore ||= waitedForMore(this.#rig.sdk, turn, maxDelay);
    const finalWasLate = (turn.transcriptionDelay ?? Infinity) > (this.#expectsMore ? maxDelay : minDelay);
    if (finalWasLate && this.#rig.call.clock.now() - this.#lastFinalAt <= AT_ONCE) return 'late_transcript';
    return this.#expectsMore ? 'max_delay' : 'silence';
  }

  /** The SDK's third state, `away`, is listening for longer. */
  #onUserState(speaking: boolean): void {
    if (speaking === this.#userSpeaking) return;
    this.#userSpeaking = speaking;
    if (speaking) this.#expectsMore = false;
    this.#rig.call.emit({ event: 'user_state_changed', to_state: speaking ? 'speaking' : 'listening' });
  }

  #onTranscript({ transcript, isFinal }: voice.UserInputTranscribedEvent): void {
    const { call } = this.#rig;
    if (isFinal) this.#lastFinalAt = call.clock.now();
    // The simulated recogniser records its own.
    if (!transcript || (call.plan.stt.kind !== 'kept' && !this.#isRealtime())) return;
    if (isFinal) call.emit({ event: 'transcript_final', role: 'user', transcript });
    else call.emit({ event: 'transcript_interim', role: 'user', transcript });
  }

  #onMessage({ role, textContent: transcript }: llm.ChatMessage): void {
    const { call } = this.#rig;
    if (!transcript) return;
    if (role === 'assistant') call.emit({ event: 'transcript_final', role: 'agent', transcript });
    // A realtime model ends turns on its own side, and shows only the result.
    if (role === 'user' && this.#isRealtime())
      call.emit({ event: 'turn_committed', transcript, reason: 'unknown' });
  }

  #isRealtime(): boolean {
    const activity = internals.ACTIVITY.of(this.#session) ?? {};
    return internals.ACTIVITY_LLM.of(activity) instanceof this.#rig.sdk.agents.llm.RealtimeModel;
  }
}
