from livekit.agents import AgentServer, AgentSession
from livekit_desk import Desk

server = AgentServer()


@server.rtc_session()
async def entrypoint(ctx):
    session = AgentSession(stt="deepgram/nova-3", llm="openai/gpt-4.1-mini", tts="cartesia/sonic-3")
    await session.start(Desk(), room=ctx.room)
