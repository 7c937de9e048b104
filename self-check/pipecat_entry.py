from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.stt import OpenAISTTService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.transports.websocket.client import WebsocketClientParams, WebsocketClientTransport
from pipecat.workers.runner import WorkerRunner
from pipecat_desk import create_worker


async def bot(runner_args):
    # These come with Pipecat itself, where the others need extras.
    services = (
        OpenAISTTService(api_key="key"),
        OpenAILLMService(api_key="key"),
        OpenAITTSService(api_key="key"),
    )
    params = WebsocketClientParams(audio_in_enabled=True, audio_out_enabled=True)
    runner = WorkerRunner()
    await runner.add_workers(create_worker(WebsocketClientTransport("ws://127.0.0.1", params), *services))
    await runner.run()
