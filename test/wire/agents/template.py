"""An agent in the style of LiveKit's templates. It knows nothing of audiosim."""

from livekit.agents import Agent, AgentServer, AgentSession, JobContext, cli, function_tool, inference


class BoxOffice(Agent):
    def __init__(self):
        super().__init__(instructions="You sell tickets.")

    async def on_enter(self):
        self.session.generate_reply(instructions="Greet the caller.")

    @function_tool
    async def reserve(self, count: int):
        """Reserves tickets."""
        return {"seats": count, "paid": False}


server = AgentServer(host="127.0.0.1", port=0, num_idle_processes=1, initialize_process_timeout=60, load_fnc=lambda: 0)


@server.rtc_session(agent_name="box-office")
async def entry(ctx: JobContext):
    session = AgentSession(
        stt=inference.STT("deepgram/nova-3", language="en", extra_kwargs={"keyterm": ["matinee"]}),
        llm="openai/gpt-4.1-mini",
        tts="cartesia/sonic-3",
        turn_handling={"turn_detection": inference.TurnDetector()},
    )
    await session.start(agent=BoxOffice(), room=ctx.room)
    await ctx.connect()


if __name__ == "__main__":
    cli.run_app(server)
