import type { CaseResult, LogLine } from '../artifact/run.ts';
import { toMs } from '../clock/samples.ts';
import type { AudiosimError } from '../errors/errors.ts';
import { portablePath } from '../files/paths.ts';
import { type Case, withTransportOverrides } from '../scenario/case.ts';
import { valueAt } from '../scenario/merge.ts';
import type { Entry } from '../trace/recorder.ts';
import { transportNamed } from '../transports/table.ts';

export interface CaseOutcome {
  readonly result: CaseResult;
  readonly logs: LogLine[];
  /** Versions of the packages under test. */
  readonly packages: Record<string, string>;
}

export function clockKindOf(testCase: Case, options: { readonly clock?: 'wall' }): 'virtual' | 'wall' {
  const { agent, stt, tts } = withTransportOverrides(testCase.written, testCase.transport);
  // A module's own recogniser or voice streams in real time.
  const keepsOwn = valueAt(agent, ['module']) !== undefined && (stt === 'own' || tts === 'own');
  return options.clock ?? (keepsOwn ? 'wall' : transportNamed(testCase.transport).clock);
}

/** A result with nothing in it yet. It fixes the order of the fields in the artifact. */
export function emptyResult(testCase: Case, options: { readonly clock?: 'wall' }): CaseResult {
  return {
    id: testCase.id,
    label: testCase.label,
    status: 'errored',
    transport: testCase.transport,
    clock: clockKindOf(testCase, options),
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
  };
}

export function storedError(error: AudiosimError): NonNullable<CaseResult['error']> {
  return { class: error.class, message: error.message };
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
