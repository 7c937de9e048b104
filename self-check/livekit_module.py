from livekit.agents import AgentSession
from livekit_desk import Desk

import audiosim


@audiosim.livekit_agent
def build(parts):
    session = AgentSession(stt=parts.stt, llm=parts.llm, tts=parts.tts, vad=parts.vad)
    return audiosim.LiveKitSetup(session=session, agent=Desk())
