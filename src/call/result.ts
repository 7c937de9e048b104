import type { CaseResult, LogLine } from '../artifact/run.ts';
import { toMs } from '../clock/samples.ts';
import type { Plan } from '../contracts/plan.ts';
import type { AudiosimError } from '../errors/errors.ts';
import { portablePath } from '../files/paths.ts';
import type { Case } from '../scenario/case.ts';
import type { Entry } from '../trace/recorder.ts';
import type { RealtimeSettings, TurnSettings } from '../trace/turn-settings.ts';

export interface CaseOutcome {
  readonly result: CaseResult;
  readonly logs: LogLine[];
  /** Versions of the packages under test. */
  readonly packages: Record<string, string>;
  /** Absent unless the agent is a framework's, and runs here. */
  readonly turnSettings?: TurnSettings | undefined;
  /** Absent unless the agent used the simulated realtime model. */
  readonly realtime?: RealtimeSettings | undefined;
  /** The tools that the LLM was last offered, each with its arguments' JSON Schema where the agent shows it. */
  readonly tools?: Record<string, unknown>;
}

export function lastSettings(entries: readonly Entry[]): Pick<CaseOutcome, 'turnSettings' | 'realtime'> {
  const notes = entries.flatMap((entry) => (entry.kind === 'note' ? entry.note : []));
  return {
    turnSettings: notes.findLast((note) => note.note === 'turn_settings')?.settings,
    realtime: notes.findLast((note) => note.note === 'realtime_settings')?.settings,
  };
}

export function offeredTools(entries: readonly Entry[]): Pick<CaseOutcome, 'tools'> {
  const notes = entries.flatMap((entry) => (entry.kind === 'note' ? [entry.note] : []));
  const names = notes.findLast((note) => note.note === 'llm_prompt')?.tools ?? [];
  const schemas = new Map(
    notes.flatMap((note) => (note.note === 'tool_schemas' ? Object.entries(note.schemas) : [])),
  );
  const tools = Object.fromEntries(names.map((name) => [name, schemas.get(name) ?? {}]));
  return names.length > 0 ? { tools } : {};
}

/** A result with nothing in it yet. It fixes the order of the fields in the artifact. */
export function emptyResult(testCase: Case, plan: Plan): CaseResult {
  return {
    id: testCase.id,
    label: testCase.label,
    status: 'errored',
    agent: plan.agent.kind === 'file' ? portablePath(testCase.root, plan.agent.path) : plan.agent.name,
    transport: testCase.transport,
    clock: plan.clock,
    seed: testCase.seed,
    source: testCase.file === undefined ? null : portablePath(testCase.root, testCase.file),
    inputs: [],
    scenario: testCase.written,
    simulated_ms: 0,
    greeting: null,
    turns: [],
    checks: [],
    frames: [],
    session_events: [],
    state: null,
    ended_by: null,
    error: null,
    ...(testCase.warnings && { warnings: [...testCase.warnings] }),
  };
}

/** Begins the warning on a case whose WAV could not be written. */
export const NO_AUDIO_KEPT = 'no audio was kept: ';

export function storedError(error: AudiosimError): NonNullable<CaseResult['error']> {
  return { class: error.class, message: error.message };
}

/** What the reader should know of a call beside its verdict. A field with nothing in it is left out. */
export function storedRemarks(
  entries: readonly Entry[],
  others: readonly string[] = [],
): Pick<CaseResult, 'replaced' | 'warnings'> {
  const replaced = new Map<string, NonNullable<CaseResult['replaced']>[number]>();
  const warnings = new Set(others);
  for (const entry of entries) {
    const note = entry.kind === 'note' ? entry.note : undefined;
    if (note?.note === 'warning') warnings.add(note.text);
    if (note?.note === 'replaced')
      replaced.set(note.what, { what: note.what, by: note.by, ...(note.why && { why: note.why }) });
  }
  return {
    ...(replaced.size > 0 && { replaced: [...replaced.values()] }),
    ...(warnings.size > 0 && { warnings: [...warnings] }),
  };
}

export function storedTrace(entries: readonly Entry[]): Pick<CaseResult, 'frames' | 'session_events'> {
  const frames: CaseResult['frames'] = [];
  const events: CaseResult['session_events'] = [];
  for (const entry of entries) {
    const timestamp_ms = toMs(entry.at);
    // Assigned onto the name and the time, so that those come first in the file.
    if (entry.kind === 'frame')
      frames.push(Object.assign({ frame_type: entry.frame.frame_type, timestamp_ms }, entry.frame));
    if (entry.kind === 'event')
      events.push(Object.assign({ event: entry.event.event, timestamp_ms }, entry.event));
  }
  return { frames, session_events: events };
}
