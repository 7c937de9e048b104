import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { CaseResult } from '../../src/artifact/run.ts';
import { loadCheckedCases } from '../../src/call/load.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import type { RunOptions } from '../../src/suite/run-cases.ts';
import { project } from '../module/rig.ts';
import { runAll } from './calls.ts';

/** The parts of a worker's file that a test changes. `seen` is the session's userData. */
export interface Shape {
  top?: string;
  /** The body of the tool `reserve`, or null for an agent without it. */
  tool?: string | null;
  before?: string;
  session?: string;
  handling?: string;
  start?: string;
  after?: string;
  hooks?: string;
}

export function workerFile({ tool = "return 'A1';", ...shape }: Shape = {}): string {
  const reserve = `llm.tool({ name: 'reserve', description: 'Reserves.', execute: async () => { ${tool} } })`;
  return `import { cli, defineAgent, getJobContext, inference, llm, ServerOptions, tts, voice } from '@livekit/agents';
import { fileURLToPath } from 'node:url';
const seen: Record<string, unknown> = {};
${shape.top ?? ''}
export default defineAgent({
  entry: async (ctx) => {
    ${shape.before ?? ''}
    const session = new voice.AgentSession({
      stt: 'deepgram/nova-3', llm: 'openai/gpt-4.1-mini', tts: 'cartesia/sonic-3',
      userData: seen, aecWarmupDuration: null,
      turnHandling: { turnDetection: 'vad', ${shape.handling ?? ''} },
      ${shape.session ?? ''}
    });
    const agent = new voice.Agent({ instructions: 'Help.', tools: [${tool === null ? '' : reserve}] });
    await session.start({ agent, room: ctx.room, ${shape.start ?? ''} });
    ${shape.after ?? ''}
  },
  ${shape.hooks ?? ''}
});
cli.runApp(new ServerOptions({ agent: fileURLToPath(import.meta.url) }));`;
}

export const RESERVE = { when: 'tickets', call: { name: 'reserve' }, say: 'Reserved.' };

const TICKETS = {
  first_speaker: 'caller',
  timeout: '8s',
  // Quicker than the SDK's own.
  endpointing: { vad: 'energy' },
  llm: { rules: [RESERVE] },
  turns: [{ say: 'Two tickets', expect: { reply: { contains: 'reserved' } } }],
};

/** A call: the entry as a shape or as its text, and what its scenario changes. */
export type Call = [entry: Shape | string, scenario?: { agent?: object; [key: string]: unknown }];

/** A project with an entry in `src/` for each call. All calls share one worker process, in the order asked for. */
export function entries<Name extends string>(calls: Record<Name, Call>, files: Record<string, string> = {}) {
  const all = Object.entries<Call>(calls).flatMap(([name, [entry, scenario]]) => [
    [`src/${name}.ts`, typeof entry === 'string' ? entry : workerFile(entry)],
    [`${name}.json`, { ...TICKETS, ...scenario, agent: { entry: `src/${name}.ts`, ...scenario?.agent } }],
  ]);
  const dir = project({ ...(Object.fromEntries(all) as Record<string, string>), ...files });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const play = async (names: readonly string[], options?: RunOptions) => {
    const cases = names.flatMap((name) =>
      loadCheckedCases([`${name}.json`], { transport: 'loopback', cwd: dir }),
    );
    return (await runAll(cases, options)).map(({ result }) => result);
  };
  const playAll = async () => {
    const names = Object.keys(calls);
    const results = await play(names);
    return Object.fromEntries(names.map((name, index) => [name, results[index]])) as Record<Name, CaseResult>;
  };
  return { play, playAll };
}
