import { join } from 'node:path';
import type { CaseOptions } from '../../src/call/run-case.ts';
import { folderWith } from '../support/cli.ts';
import { PYTHON, playModule } from '../support/python.ts';
import { TICKETS } from './rig.ts';

export interface Shape {
  /** Module-level code, which may define `Desk` anew. */
  top?: string;
  /** The entrypoint's statements before the session is built, and after it has started. */
  before?: string;
  after?: string;
  /** Keywords for the session, its `turn_handling`, its start and `rtc_session`. */
  session?: string;
  handling?: string;
  start?: string;
  server?: string;
}

export const indented = (code = '') => code.replace(/^/gm, '    ');

function workerFile(shape: Shape): string {
  return `import asyncio, os
from dotenv import load_dotenv
from livekit import api, rtc
from livekit.agents import *
load_dotenv(override=True)
seen = {}
class Desk(Agent):
    @function_tool
    async def reserve(self, count: int):
        "Reserves tickets."
        return {"reference": f"real {count}"}
${shape.top ?? ''}
server = AgentServer()
@server.rtc_session(${shape.server ?? ''})
async def entrypoint(ctx):
${indented(shape.before)}
    models = dict(stt="deepgram/nova-3", llm="openai/gpt-4.1-mini", tts="cartesia/sonic-3", aec_warmup_duration=0)
    handling = {"turn_detection": "vad", **dict(${shape.handling ?? ''})}
    session = AgentSession(**{**models, **dict(${shape.session ?? ''})}, turn_handling=handling, userdata=seen)
    await session.start(Desk(instructions="Help."), room=ctx.room, ${shape.start ?? ''})
${indented(shape.after)}
if __name__ == "__main__":
    cli.run_app(server)
`;
}

/** A project whose src/agent.py knows nothing of audiosim. */
export function livekitEntry(shape: Shape | string = {}, files: Record<string, string> = {}) {
  const source = typeof shape === 'string' ? shape : workerFile(shape);
  const dir = folderWith({ 'src/agent.py': source, 'pyproject.toml': '', 'package.json': '{}', ...files });
  const entry = join(dir, 'src/agent.py');
  return {
    dir,
    play: async (scenario: object = TICKETS, options: CaseOptions = {}) => {
      const agent = { entry, python: PYTHON, ...(scenario as { agent?: object }).agent };
      const result = await playModule(entry, { ...scenario, agent }, { dir, ...options });
      return { ...result, swapped: result.replaced?.map(({ what }) => what) };
    },
  };
}
