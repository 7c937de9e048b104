export type AgentState = 'initializing' | 'listening' | 'thinking' | 'speaking';

/** Why a turn ended. Every commit carries one, so a report never has to guess. */
export type CommitReason = 'silence' | 'late_transcript' | 'max_delay' | 'hangup' | 'dtmf' | 'unknown';

export type EndedBy = 'caller' | 'agent' | 'transfer';

/** How a tool call went wrong. One that failed on purpose has an `error`, and none of these. */
export type ToolFailure = 'crashed' | 'cancelled' | 'rejected' | 'missing';

/** What an agent can show of itself, beyond its audio. */
export type Evidence = 'transcripts' | 'commits' | 'states' | 'tools';

/** What an agent asked of a vendor's stand-in. `options` holds the rest of its request, in the vendor's names. */
export type VendorCall = {
  part: 'stt' | 'llm' | 'tts';
  /** Such as `deepgram`, `openai` or `livekit`. */
  vendor: string;
  model?: string;
  language?: string;
  keyterms?: string[];
  voice?: string;
  tools?: string[];
  options: Record<string, unknown>;
};

export type VendorEvent = { event: 'vendor_called' } & VendorCall;

/** The scripted LLM answered a request that was not for the caller. `asked` is its prompt's first line. */
export type SideRequestEvent = {
  event: 'llm_side_request';
  asked: string;
  answer: unknown;
  scripted: boolean;
};

/** What an agent tells the trace. Transcripts and tool calls that go through the parts are recorded for it. */
export type AgentEvent =
  | { event: 'agent_state_changed'; to_state: AgentState }
  | { event: 'user_state_changed'; to_state: 'speaking' | 'listening' }
  | { event: 'transcript_interim'; role: 'user'; transcript: string }
  | { event: 'transcript_final'; role: 'user' | 'agent'; transcript: string }
  | { event: 'turn_committed'; transcript: string; reason: CommitReason }
  | { event: 'llm_text'; text: string }
  | { event: 'tool_execution_started'; call_id: string; name: string; arguments: Record<string, unknown> }
  | {
      event: 'tool_execution_completed';
      call_id: string;
      name: string;
      result?: unknown;
      error?: string;
      failure?: ToolFailure;
    }
  /** The agent stopped or paused its reply for the caller. */
  | { event: 'agent_interrupted' }
  /** It went on with a paused reply, having judged the interruption false. */
  | { event: 'agent_resumed' }
  | { event: 'agent_handoff'; from_agent: string; to_agent: string }
  | { event: 'dtmf_received'; digit: string }
  /** A LiveKit worker's own judgement of the call. */
  | { event: 'agent_verdict'; passed: boolean; reason: string }
  /** A fault that the session outlived. With `recoverable: false` it fails the case. */
  | { event: 'error'; source: string; message: string; recoverable?: boolean };

export type SessionEvent =
  | Exclude<AgentEvent, { event: 'agent_state_changed' }>
  | { event: 'agent_state_changed'; from_state: AgentState; to_state: AgentState }
  | VendorEvent
  | SideRequestEvent
  | { event: 'session_closed'; ended_by: EndedBy };
