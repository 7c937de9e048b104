from refund_bot import create_worker

import audiosim


@audiosim.pipecat_agent
def refund_bot(parts: audiosim.PipecatParts) -> audiosim.PipecatSetup:
    paid: list[int] = []

    async def pay(dollars: int) -> str:
        paid.append(dollars)
        return f"R{len(paid)}"

    worker = create_worker(parts.transport, parts.stt, parts.llm, parts.tts, pay)
    return audiosim.PipecatSetup(worker=worker, state=lambda: {"paid": paid})
