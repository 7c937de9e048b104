import type { SessionEvent } from './events.ts';

/** `inbound` is towards the agent. */
export type Direction = 'inbound' | 'outbound';

/** The same call in Pipecat's vocabulary. A Pipecat agent adds frames of its own types. */
export interface Frame {
  frame_type: string;
  direction: Direction;
  [field: string]: unknown;
}

export interface AudioFrames extends Frame {
  frame_type: 'AudioRawFrame';
  sample_rate_hz: number;
  num_channels: 1;
  /** Of one frame. */
  duration_ms: number;
  count: number;
}

function isAudio<F extends Frame>(frame: F): frame is F & AudioFrames {
  return frame.frame_type === 'AudioRawFrame';
}

/** The frame that says what this event says, if there is one. */
export function frameFor(event: SessionEvent): Frame | undefined {
  switch (event.event) {
    case 'user_state_changed':
      return inbound(event.to_state === 'speaking' ? 'UserStartedSpeakingFrame' : 'UserStoppedSpeakingFrame');
    case 'transcript_interim':
      return inbound('InterimTranscriptionFrame', { transcript: event.transcript });
    case 'transcript_final':
      return event.role === 'user'
        ? inbound('TranscriptionFrame', { transcript: event.transcript })
        : undefined;
    case 'llm_text':
      return outbound('LLMTextFrame', { text: event.text });
    case 'tool_execution_started':
      return outbound('FunctionCallFrame', { tool_name: event.name, arguments: event.arguments });
    case 'tool_execution_completed':
      return inbound('FunctionCallResultFrame', {
        tool_name: event.name,
        result: event.result ?? null,
        ...(event.error !== undefined && { error: event.error }),
      });
    case 'agent_interrupted':
      return inbound('InterruptionFrame');
    case 'dtmf_received':
      return inbound('InputDTMFFrame', { digit: event.digit });
    case 'error':
      return outbound('ErrorFrame', { message: event.message });
    case 'session_closed':
      return event.ended_by === 'caller' ? inbound('EndFrame') : outbound('EndFrame');
    default:
      return undefined;
  }
}

function inbound(type: string, fields?: object): Frame {
  return { frame_type: type, direction: 'inbound', ...fields };
}

function outbound(type: string, fields?: object): Frame {
  return { frame_type: type, direction: 'outbound', ...fields };
}

/** Every audio frame on its own, where the artifact has one entry for a run of them. */
export function expandFrames<F extends Frame & { timestamp_ms: number }>(frames: readonly F[]): F[] {
  const each = frames.flatMap((frame): F[] => {
    if (!isAudio(frame)) return [frame];
    return Array.from({ length: frame.count }, (_, index) => ({
      ...frame,
      timestamp_ms: frame.timestamp_ms + index * frame.duration_ms,
      count: 1,
    }));
  });
  const endMs = frames.at(-1)?.timestamp_ms ?? 0;
  const order = (frame: F) =>
    frame.frame_type === 'EndFrame' ? Infinity : Math.min(frame.timestamp_ms, endMs);
  return each.sort((a, b) => order(a) - order(b) || 0);
}
