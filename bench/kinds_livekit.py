"""A LiveKit session that sets nothing, with the tools that the catalogue's scenarios call."""

from livekit.agents import Agent, AgentSession, function_tool

import audiosim


class Desk(Agent):
    def __init__(self, name: str, asked: str | None = None) -> None:
        super().__init__(id=name, instructions="Help the caller.")
        self._asked = asked

    async def on_enter(self) -> None:
        """Takes up the question that the other desk was asked."""
        if self._asked:
            self.session.generate_reply(user_input=self._asked)

    @function_tool
    async def reserve(self, count: int) -> None:
        """Reserves tickets."""

    @function_tool
    async def find_order(self, order: str) -> None:
        """Finds an order."""

    @function_tool
    async def end_call(self) -> None:
        """Hangs up."""

    @function_tool
    async def hand_over(self) -> Agent:
        """Gives the call to the other desk."""
        asked = [message.text_content for message in self.chat_ctx.messages() if message.role == "user"]
        return Desk("billing" if self.id == "sales" else "sales", asked[-1])


@audiosim.livekit_agent
def defaults(parts: audiosim.LiveKitParts) -> audiosim.LiveKitSetup:
    session = AgentSession[None](stt=parts.stt, tts=parts.tts, llm=parts.llm)
    return audiosim.LiveKitSetup(session=session, agent=Desk("sales"))
