import audiosim
from pipecat_desk import OwnSTT, OwnTTS, create_worker, own_llm


@audiosim.pipecat_agent
def build(parts):
    options = parts.userdata or {}
    print("userdata", options, "attributes", parts.caller.attributes)
    models = (parts.stt or OwnSTT(), parts.llm or own_llm(options), parts.tts or OwnTTS())
    return audiosim.PipecatSetup(worker=create_worker(options, parts.transport, *models))
