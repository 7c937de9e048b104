"""A LiveKit agent with the vendors' own plugins. It knows nothing of audiosim."""

import os

from livekit.agents import Agent, AgentServer, AgentSession, JobContext, cli, function_tool
from livekit.plugins import deepgram, openai, silero

assert os.environ["OWN_SITECUSTOMIZE"] == "ran"

server = AgentServer(host="127.0.0.1", initialize_process_timeout=60)


@function_tool
async def reserve(count: int):
    """Reserves tickets."""
    return {"seats": count, "paid": False}


@server.rtc_session()
async def entry(ctx: JobContext):
    if os.environ.get("FAULT"):
        raise RuntimeError("the box office is shut")
    session = AgentSession(
        stt=deepgram.STT(model="nova-3", language="en", keyterm=["matinee"]),
        llm=openai.LLM(model="gpt-4.1-mini"),
        tts=openai.TTS(),
        vad=silero.VAD.load(),
        turn_handling={"turn_detection": "vad"},
    )
    await session.start(agent=Agent(instructions="You sell tickets.", tools=[reserve]), room=ctx.room)
    session.generate_reply(instructions="Greet the caller.")


if __name__ == "__main__":
    cli.run_app(server)
