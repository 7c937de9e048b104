import { pythonProject } from '../support/python.ts';

interface Shape {
  /** Module-level code. */
  top?: string;
  /** Statements before the session or the pipeline is built. */
  before?: string;
  /** More keys for the setup. */
  setup?: string;
}

const indented = (code: string) => code.replace(/^/gm, '    ');

/** `top` may define `Desk` anew. `options` are the session's keywords. */
export function livekitProject({
  top = '',
  before = '',
  setup = '',
  options = '',
}: Shape & { options?: string } = {}) {
  return pythonProject(`import asyncio, audiosim
from livekit.agents import *
class Desk(Agent):
    @function_tool
    async def reserve(self, count: int):
        "Reserves tickets."
        return {"reference": f"real {count}"}
${top}
@audiosim.livekit_agent
def build(parts):
${indented(before)}
    plain = dict(stt=parts.stt, tts=parts.tts, llm=parts.llm, vad=parts.vad, turn_handling={"turn_detection": "vad"})
    session = AgentSession(**{**plain, "aec_warmup_duration": 0, **dict(${options})})
    return dict(session=session, agent=Desk(instructions="Help."), ${setup})
`);
}

/** `top` may define `reserve` anew, and `before` may change `llm`, `vad`, `stop`, `extra`, `last`, `observers` and `params`. */
export function pipecatProject({ top = '', before = '', setup = '' }: Shape = {}) {
  return pythonProject(`import asyncio, audiosim
from pipecat.frames.frames import *
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import *
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
async def reserve(params, count: int):
    "Reserves tickets."
    await params.result_callback({"reference": f"real {count}"})
${top}
@audiosim.pipecat_agent
def build(parts):
    line, llm, vad, stop, extra = parts.transport, parts.llm, parts.vad, [SpeechTimeoutUserTurnStopStrategy()], []
    last, observers = [], []
    params = PipelineParams()
${indented(before)}
    listening = LLMUserAggregatorParams(vad_analyzer=vad, user_turn_strategies=UserTurnStrategies(stop=stop))
    user, assistant = LLMContextAggregatorPair(LLMContext(tools=[reserve]), user_params=listening)
    worker = PipelineWorker(Pipeline([line.input(), parts.stt, *extra, user, llm, parts.tts, line.output(), assistant, *last]), params=params, observers=observers)
    return dict(worker=worker, ${setup})
`);
}

export const RULES = [
  {
    when: '{count:number} tickets',
    call: { name: 'reserve', args: { count: '{count}' } },
    say: 'Reference {result.reference}.',
    on_error: 'It failed: {error}.',
  },
  {
    when: 'story',
    say: 'Once upon a time there was a very long story that went on and on for ever and ever.',
  },
];

export const TICKETS = { llm: { rules: RULES }, turns: [{ say: 'I need fifteen tickets' }] };

export const paused = (ms: number) => ({ say: `My number is four one five [pause ${ms}ms] two two seven` });
