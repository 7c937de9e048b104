from datetime import datetime

from frontdesk.front_desk import FrontDesk, create_session

import audiosim


class FakeCalendar:
    """Keeps each slot as the scenario wrote it, so that `expect.state` can name it the same way."""

    def __init__(self, slots: list[str]) -> None:
        self.free = {datetime.fromisoformat(slot): slot for slot in slots}
        self.bookings: list[dict[str, str]] = []

    async def free_slots(self) -> list[datetime]:
        return list(self.free)

    async def book(self, start: datetime, email: str) -> bool:
        if start not in self.free:
            return False
        self.bookings.append({"slot": self.free.pop(start), "email": email})
        return True

    async def change_email(self, start: datetime, email: str) -> None:
        for booking in self.bookings:
            if datetime.fromisoformat(booking["slot"]) == start:
                booking["email"] = email


@audiosim.livekit_agent
def front_desk(parts: audiosim.LiveKitParts) -> audiosim.LiveKitSetup:
    calendar = FakeCalendar(parts.userdata["available_slots"])
    return audiosim.LiveKitSetup(
        session=create_session(stt=parts.stt, llm=parts.llm, tts=parts.tts, vad=parts.vad),
        agent=FrontDesk(calendar, parts.timezone),
        state=lambda: {
            "booking": calendar.bookings[-1] if calendar.bookings else None,
            "bookings": len(calendar.bookings),
            "free_slots": len(calendar.free),
        },
    )
