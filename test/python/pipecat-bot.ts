import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { PYTHON, playModule } from '../support/python.ts';

const BOT = `import os
import aiohttp
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import *
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import *
from pipecat.runner.utils import create_transport
from pipecat.services.cartesia.tts import CartesiaTTSService
from pipecat.services.deepgram.stt import DeepgramSTTService
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.workers.runner import WorkerRunner
# top

async def reserve(params):
    await params.result_callback({"reference": f"real {params.arguments['count']}"})

async def bot(runner_args):
    audio = dict(audio_in_enabled=True, audio_out_enabled=True)
    transport = await create_transport(runner_args, {"twilio": lambda: FastAPIWebsocketParams(**audio)})
    stt = DeepgramSTTService(api_key=os.environ["DEEPGRAM_API_KEY"])
    llm = OpenAILLMService()
    tts = CartesiaTTSService(api_key=os.getenv("CARTESIA_API_KEY"))
    llm.register_function("reserve", reserve)
    strategies = UserTurnStrategies(
        start=[VADUserTurnStartStrategy(enable_interruptions=True)],
        stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.8)],
    )
    # parts
    listening = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer(), user_turn_strategies=strategies)
    pair = LLMContextAggregatorPair(LLMContext(), user_params=listening)
    worker = PipelineWorker(Pipeline([transport.input(), stt, pair.user(), llm, tts, transport.output(), pair.assistant()]))
    # events
    runner = WorkerRunner()
    await runner.add_workers(worker)
    await runner.run()
`;

export type Edits = Record<string, string>;
export type BotScenario = { agent?: object; [key: string]: unknown };

/** A project whose `bot.py` knows nothing of audiosim, with each key of `edits` replaced in its source. */
export function pipecatBot(edits: Edits = {}, files: Record<string, string> = {}) {
  const source = Object.entries(edits).reduce((text, [before, after]) => {
    expect(text).toContain(before);
    return text.replace(before, before === '# top' ? after : after.replaceAll('\n', '\n    '));
  }, BOT);
  const dir = folderWith({ 'bot.py': source, 'package.json': '{}', 'requirements.txt': '', ...files });
  const entry = join(dir, 'bot.py');
  const play = (scenario: BotScenario, options?: Parameters<typeof playModule>[2]) =>
    playModule(
      entry,
      { ...scenario, agent: { entry, python: PYTHON, ...scenario.agent } },
      { dir, ...options },
    );
  return { dir, play };
}
