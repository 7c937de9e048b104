export { type AgentContext, type AgentHooks, defineAgent } from './agents/define.ts';
export { type Diff, diff } from './api/diff.ts';
export {
  runScenario,
  runSuite,
  type SuiteInput,
} from './api/run.ts';
export type { ScenarioOptions, SuiteOptions } from './api/options.ts';
export type { CaseResult, Run } from './artifact/run.ts';
export type { CheckResult, TurnResult } from './artifact/turn.ts';
export type { Agent } from './contracts/agent.ts';
export type { Packet } from './contracts/line.ts';
export { AudiosimError } from './errors/errors.ts';
export type { ScenarioInput } from './scenario/schema/scenario.ts';
export type { AgentEvent } from './trace/events.ts';
export { expandFrames } from './trace/frames.ts';
