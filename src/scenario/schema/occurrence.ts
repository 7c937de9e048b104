import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { data, suggest } from './values.ts';

// The trace's vocabulary as a scenario may name it. The compiler and a test hold it to what the trace writes.

const EVENTS = [
  'agent_state_changed',
  'user_state_changed',
  'transcript_interim',
  'transcript_final',
  'turn_committed',
  'llm_text',
  'llm_side_request',
  'tool_execution_started',
  'tool_execution_completed',
  'agent_interrupted',
  'agent_resumed',
  'agent_handoff',
  'dtmf_received',
  'agent_verdict',
  'vendor_called',
  'error',
  'session_closed',
] as const;

export type EventName = (typeof EVENTS)[number];

export const CLASSES = [
  'realtime_frame',
  'realtime_tool_call',
  'realtime_tool_response',
  'realtime_transcript',
  'realtime_lifecycle',
] as const;

export const FRAME_TYPES = [
  'AudioRawFrame',
  'UserStartedSpeakingFrame',
  'UserStoppedSpeakingFrame',
  'InterimTranscriptionFrame',
  'TranscriptionFrame',
  'FunctionCallFrame',
  'FunctionCallResultFrame',
  'LLMTextFrame',
  'InterruptionFrame',
  'InputDTMFFrame',
  'ErrorFrame',
  'EndFrame',
];

/** Pipecat's own types that are spelt so like one of ours that they would be taken for a slip. */
const LOOKALIKES = ['TTSTextFrame', 'TextFrame', 'OutputDTMFFrame', 'DTMFFrame', 'TranslationFrame'];

function frameProblem(name: string): string | undefined {
  if (FRAME_TYPES.includes(name) || LOOKALIKES.includes(name)) return undefined;
  const lower = name.toLowerCase();
  const slip = FRAME_TYPES.find((type) => distance(type.toLowerCase(), lower) <= (type.length > 10 ? 2 : 1));
  if (slip) return `${name} is not a frame type: did you mean ${slip}?`;
  if (/^[A-Z]\w*Frame$/.test(name)) return undefined;
  return `${name} is not a frame type: ${suggest(name, FRAME_TYPES)}`;
}

function nameProblem(name: string): string | undefined {
  const known: string[] = [...EVENTS, ...CLASSES];
  if (known.includes(name)) return undefined;
  if (!name.includes('_') && /^[A-Z]|[Ff]rame$/.test(name)) return frameProblem(name);
  return `${name} is not an event, a frame type or a class: ${suggest(name, known)}`;
}

function fieldsProblem(fields: Record<string, unknown>): string | undefined {
  const { event, frame_type: type } = fields;
  if (event !== undefined && type !== undefined) return 'has both event and frame_type: keep one';
  if (typeof type === 'string') return frameProblem(type);
  if (typeof event !== 'string')
    return 'needs event or frame_type, as in { event: transcript_final, role: agent }';
  return EVENTS.some((name) => name === event)
    ? undefined
    : `${event} is not an event: ${suggest(event, EVENTS)}`;
}

/** A frame type, an event name, a class, or the fields of a frame or an event. */
export const occurrence = z.union([z.string(), data]).superRefine((value, context) => {
  const message = typeof value === 'string' ? nameProblem(value) : fieldsProblem(value);
  if (message) context.addIssue({ code: 'custom', message });
});

export type Occurrence = z.output<typeof occurrence>;
