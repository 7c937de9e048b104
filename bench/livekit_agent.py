"""The real SDK as `agent.module` for the benchmarks: a plain session with no turn detector."""

from livekit.agents import Agent, AgentSession

import audiosim


@audiosim.livekit_agent
def plain(parts: audiosim.LiveKitParts) -> audiosim.LiveKitSetup:
    session = AgentSession[None](
        stt=parts.stt, tts=parts.tts, llm=parts.llm, vad=parts.vad, turn_handling={"turn_detection": "vad"}
    )
    return audiosim.LiveKitSetup(session=session, agent=Agent(instructions="Help the caller."))
