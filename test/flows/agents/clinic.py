"""A LiveKit worker with a lookup, a task inside a tool, a handoff, an idle prompt and a summary."""

from livekit.agents import Agent, AgentServer, AgentSession, AgentTask, cli, function_tool, llm

server = AgentServer()


class AskName(AgentTask[str]):
    def __init__(self, chat_ctx):
        super().__init__(instructions="Get the name.", chat_ctx=chat_ctx)

    async def on_enter(self):
        self.session.generate_reply(instructions="Ask who the visit is for.")

    @function_tool
    async def set_name(self, name: str):
        """Records the name."""
        self.complete(name)


class Billing(Agent):
    async def on_enter(self):
        self.session.generate_reply(instructions="Introduce the billing desk.")

    @function_tool
    async def pay(self, name: str):
        """Takes the payment."""
        return "paid"


class Desk(Agent):
    @function_tool
    async def list_slots(self):
        """Lists the free slots."""
        return "s41 - Monday\ns97 - Tuesday"

    @function_tool
    async def book(self, slot: str):
        """Books a slot."""
        return f"{slot} for {await AskName(self.chat_ctx)}"

    @function_tool
    async def to_billing(self):
        """Transfers."""
        question = llm.ChatContext()
        question.add_message(role="system", content="Summarise the call.")
        question.add_message(role="user", content="The caller wants to pay.")
        self.session.userdata["summary"] = (await self.session.llm.chat(chat_ctx=question).collect()).text
        return Billing(instructions="Take payments.", chat_ctx=self.chat_ctx)


@server.rtc_session()
async def entry(ctx):
    session = AgentSession(
        stt="deepgram/nova-3",
        llm="openai/gpt-4.1-mini",
        tts="cartesia/sonic-3",
        turn_handling={"turn_detection": "vad"},
        userdata={},
    )
    await session.start(Desk(instructions="Book visits."), room=ctx.room)


if __name__ == "__main__":
    cli.run_app(server)
