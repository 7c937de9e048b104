import { resolve } from 'node:path';
import { MEGABYTE, readText } from '../files/read.ts';
import { type Case, withTransportOverrides } from './case.ts';
import { valueAt } from './merge.ts';

const SOURCE = /\.([cm]?[jt]sx?|py)$/i;
export const USES_AUDIOSIM =
  /^\s*(import|from)\s+audiosim\b|(from|require|import)\s*\(?\s*['"]audiosim['"/]|\bdefineLiveKitAgent\b/m;
/** What starts a LiveKit worker or a Pipecat bot. */
const STARTS_A_SERVER =
  /\b(run_app|runApp|AgentServer|WorkerOptions|ServerOptions|rtc_session|RunnerArguments|PipelineRunner|WorkerRunner)\b|\bdef bot\(|\bpipecat\.runner\b/;
const DEFINES_A_WORKER =
  /\bdefineAgent\b[^;]*?['"]@livekit\/agents['"]|['"]@livekit\/agents['"][^]*\.defineAgent\b/;

/** Whether a path on the command line names an agent's code, and not scenarios. */
export function isAgentFile(path: string): boolean {
  return SOURCE.test(path);
}

/**
 * The `agent` key that such a file belongs under, read from its source. One that shows no sign of either
 * may pass on a module that is defined elsewhere.
 */
export function agentKeyOf(path: string, cwd: string): 'entry' | 'module' {
  const source = readText(resolve(cwd, path), 16 * MEGABYTE, path);
  const isEntry =
    !USES_AUDIOSIM.test(source) && (STARTS_A_SERVER.test(source) || DEFINES_A_WORKER.test(source));
  return isEntry ? 'entry' : 'module';
}

/** The absolute path of the case's entry or module. */
export function agentFileOf(testCase: Case): string | undefined {
  const settings = withTransportOverrides(testCase.written, testCase.transport);
  const file = valueAt(settings, ['agent', 'entry']) ?? valueAt(settings, ['agent', 'module']);
  return typeof file === 'string' ? resolve(testCase.dir, file) : undefined;
}
