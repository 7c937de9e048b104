from pipecat.runner.utils import create_transport
from pipecat.services.cartesia.stt import CartesiaSTTService
from pipecat.services.cartesia.tts import CartesiaTTSService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams
from pipecat.workers.runner import WorkerRunner
from pipecat_desk import OwnSTT, OwnTTS, create_realtime_worker, create_worker, own_llm


def params():
    return FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True)


async def bot(runner_args):
    options = runner_args.body
    transport = await create_transport(runner_args, {"twilio": params, "telnyx": params})
    print("metadata", options, "runner", runner_args.transport_type, "attributes", runner_args.call_data)
    runner = WorkerRunner()
    if options.get("realtime"):
        await runner.add_workers(create_realtime_worker(transport))
    else:
        stt = OwnSTT() if options.get("stt") else CartesiaSTTService(api_key="key", ttfs_p99_latency=0.35)
        voice = CartesiaTTSService.Settings(voice="voice")
        tts = OwnTTS() if options.get("tts") else CartesiaTTSService(api_key="key", settings=voice)
        await runner.add_workers(create_worker(options, transport, stt, own_llm(options), tts))
    await runner.run()
