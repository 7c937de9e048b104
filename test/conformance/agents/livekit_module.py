import audiosim
from livekit_desk import Desk, OwnSTT, OwnTTS, create_session, own_llm


@audiosim.livekit_agent
def build(parts):
    options = parts.userdata or {}
    print("userdata", options, "attributes", parts.caller.attributes)
    models = {
        "stt": parts.stt or OwnSTT(),
        "llm": parts.llm or own_llm(options),
        "tts": parts.tts or OwnTTS(),
    }
    session = create_session(options, **models)
    return audiosim.LiveKitSetup(session=session, agent=Desk(options), on_dtmf=lambda key: print("key", key))
