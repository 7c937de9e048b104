import type { CaseResult } from '../../artifact/run.ts';

type Test = (result: CaseResult) => boolean;

function hasEvent(name: string, fields: Record<string, string> = {}): Test {
  return ({ session_events: events }) =>
    events.some(
      (each) => each.event === name && Object.entries(fields).every(([key, is]) => each[key] === is),
    );
}

/** What a call can prove about a stack. */
const TESTS = {
  audio: ({ checks, turns, greeting }) =>
    checks.some(({ name, status }) => name === 'audio' && status === 'passed') &&
    (greeting !== null || turns.some(({ timing }) => timing.latency_ms !== null)),
  transcripts: hasEvent('transcript_final', { role: 'user' }),
  commits: hasEvent('turn_committed'),
  states: hasEvent('agent_state_changed'),
  tools: hasEvent('tool_execution_started'),
} satisfies Record<string, Test>;

export type Shown = keyof typeof TESTS;

export const EVIDENCE = Object.keys(TESTS) as Shown[];

export function evidenceIn(result: CaseResult): Shown[] {
  return EVIDENCE.filter((name) => TESTS[name](result));
}
