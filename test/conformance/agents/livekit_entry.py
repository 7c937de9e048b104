import json

from livekit.agents import AgentServer, AgentSession, cli
from livekit_desk import Desk, OwnSTT, OwnTTS, Realtime, create_session, own_llm

server = AgentServer()


@server.rtc_session()
async def entrypoint(ctx):
    options = json.loads(ctx.job.metadata or "{}")
    await ctx.connect()
    caller, simulation = await ctx.wait_for_participant(), ctx.simulation_context()
    print(
        "metadata", options, "userdata", simulation and simulation.userdata(), "attributes", caller.attributes
    )
    ctx.room.on("sip_dtmf_received", lambda pressed: print("key", pressed.digit))
    session = create_session(
        options,
        stt=OwnSTT() if options.get("stt") else "deepgram/nova-3",
        llm=own_llm(options) if options.get("llm") else "openai/gpt-4.1-mini",
        tts=OwnTTS() if options.get("tts") else "cartesia/sonic-3",
    )
    if options.get("realtime"):
        session = AgentSession(llm=Realtime())
        session.on("user_input_transcribed", lambda event: print(f"final [{event.transcript}]"))
    await session.start(Desk(options), room=ctx.room)


if __name__ == "__main__":
    cli.run_app(server)
