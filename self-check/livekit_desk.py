from livekit.agents import Agent, function_tool


class Desk(Agent):
    def __init__(self):
        super().__init__(instructions="Sell tickets.")

    @function_tool
    async def reserve(self, count: int) -> str:
        """Reserves tickets."""
        return "not the mock"
