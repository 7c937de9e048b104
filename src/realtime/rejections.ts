// The commands that a realtime API turns down. Codes and messages are OpenAI's, as its users have reported them.
import type { Recorder } from '../trace/recorder.ts';

export interface Rejection {
  readonly code: string;
  readonly message: string;
  readonly param?: string | undefined;
  /** What it means for the call. Absent where nothing is lost. */
  readonly effect?: string;
  /** Why the case fails. Absent for a race that any agent can lose, which is only a warning. */
  readonly cause?: 'truncation' | 'vendor_error';
}

export function noteRejection(trace: Recorder, { message, effect, cause }: Rejection): void {
  if (!effect) return;
  const text = `${effect}. The realtime API answered: ${message}`;
  trace.note(cause ? { note: 'realtime_rejected', cause, text } : { note: 'warning', text });
}

export const NOTHING_TO_CANCEL: Rejection = {
  code: 'response_cancel_not_active',
  message: 'Cancellation failed: no active response found',
};

export const NOT_AUDIO: Rejection = {
  code: 'unsupported_content_type',
  message: 'Only model output audio messages can be truncated',
  effect: 'the agent truncated an item that holds no audio of the model: truncate only once some has come',
  cause: 'truncation',
};

export function pastTheEnd(lengthMs: number, askedMs: number): Rejection {
  return {
    code: 'invalid_value',
    message: `Audio content of ${lengthMs}ms is already shorter than ${askedMs}ms`,
    effect: `the agent truncated a reply ${askedMs - lengthMs} ms past the end of its audio, so the model keeps all of it: count audio_end_ms from the start of that item`,
    cause: 'truncation',
  };
}

export function alreadyResponding(response: string): Rejection {
  return {
    code: 'conversation_already_has_active_response',
    message: `Conversation already has an active response in progress: ${response}. Wait until the response is finished before creating a new one.`,
    effect: 'the agent asked for a response while one was under way, and got none',
  };
}

export function bufferTooSmall(leastMs: number, hasMs: number): Rejection {
  return {
    code: 'input_audio_buffer_commit_empty',
    message: `Error committing input audio buffer: buffer too small. Expected at least ${leastMs}ms of audio, but buffer only has ${hasMs.toFixed(2)}ms of audio.`,
    effect:
      'the agent committed an empty audio buffer, as happens when the server VAD has committed it already',
  };
}

export function noSuchItem(action: 'truncate' | 'delete' | 'retrieve', item: string): Rejection {
  const doing = { truncate: 'truncating', delete: 'deleting', retrieve: 'retrieving' }[action];
  return {
    code: `item_${action}_invalid_item_id`,
    message: `Error ${doing} item: the item with id '${item}' does not exist.`,
    effect: `the agent tried to ${action} an item that is not in the conversation`,
    ...(action === 'truncate' && { cause: 'truncation' }),
  };
}

export function cannotAdd(code: string, why: string): Rejection {
  return {
    code,
    message: `Error adding item: ${why}.`,
    effect: 'an item that the agent sent never reached the conversation',
    cause: 'vendor_error',
  };
}

export function noSuchCall(callId: string): Rejection {
  return {
    code: 'invalid_tool_call_id',
    message: `Tool call ID '${callId}' not found in conversation.`,
    effect: "a tool's result never reached the model: send it with the call's call_id",
    cause: 'vendor_error',
  };
}
