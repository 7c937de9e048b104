import re
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from livekit.agents import NOT_GIVEN, Agent, AgentSession, ToolError, UserInputTranscribedEvent, function_tool

from .calendars import Calendar

INSTRUCTIONS = """You book appointments over the phone. Keep each answer to a sentence or two.
Call get_current_time before you work out a date. Offer only times that list_available_slots returns.
When the caller picks one, call select_slot, which reads it back for you. Then ask for an email address
and call book_appointment, which reads that back too. Call it again if they correct the address.
The office is closed at the weekend."""

# To a VAD, noise or a soft last consonant makes a 400 ms breath look up to 300 ms longer.
MIN_DELAY_S = 0.8
# People stop to think in the middle of an email address.
EMAIL_MIN_DELAY_S = 1.5
MOST_OFFERED = 3


def create_session(*, stt: Any, llm: Any, tts: Any, vad: Any = NOT_GIVEN) -> AgentSession[None]:
    """The worker and the simulation both build their session here, so both have the same settings."""
    session = AgentSession[None](
        stt=stt,
        llm=llm,
        tts=tts,
        vad=vad,
        turn_handling={"turn_detection": "vad", "endpointing": {"min_delay": MIN_DELAY_S}},
    )

    # Callers also give their address unasked, and correct it.
    def on_transcript(event: UserInputTranscribedEvent) -> None:
        if re.search(r"\be-?mail\b", event.transcript, re.IGNORECASE):
            session.update_options(endpointing_opts={"min_delay": EMAIL_MIN_DELAY_S})

    session.on("user_input_transcribed", on_transcript)
    return session


def spoken(moment: datetime) -> str:
    """As it is said on the phone: Monday, June 15 at 10 AM."""
    minutes = f":{moment:%M}" if moment.minute else ""
    return f"{moment:%A, %B} {moment.day} at {moment.hour % 12 or 12}{minutes} {moment:%p}"


class FrontDesk(Agent):
    def __init__(self, calendar: Calendar, timezone: str) -> None:
        super().__init__(instructions=INSTRUCTIONS)
        self._calendar = calendar
        self._zone = ZoneInfo(timezone)
        self._selected: datetime | None = None
        self._booked: datetime | None = None

    async def on_enter(self) -> None:
        self.session.say("Front desk, how can I help?")

    @function_tool
    async def get_current_time(self) -> dict[str, str]:
        """The office's date and time."""
        return {"now": spoken(datetime.now(self._zone))}

    @function_tool
    async def list_available_slots(self) -> dict[str, Any]:
        """The next free appointments."""
        slots = [spoken(slot) for slot in await self._upcoming()][:MOST_OFFERED]
        return {
            "slots": slots,
            "summary": f"I have {', or '.join(slots)}" if slots else "We are fully booked",
        }

    @function_tool
    async def select_slot(self, month: int, day: int, hour: int, minute: int) -> dict[str, str]:
        """Chooses a free appointment and reads it back to the caller. The hour is from 0 to 23."""
        self._booked = None
        free = {(slot.month, slot.day, slot.hour, slot.minute): slot for slot in await self._upcoming()}
        self._selected = free.get((month, day, hour, minute))
        if not self._selected:
            raise ToolError("That time is not available.")
        # In code rather than in the prompt: it is the caller's one chance to catch a misheard date.
        self.session.say(f"That is {spoken(self._selected)}.")
        self.session.update_options(endpointing_opts={"min_delay": EMAIL_MIN_DELAY_S})
        return {"selected": spoken(self._selected)}

    @function_tool
    async def book_appointment(self, email: str) -> dict[str, str]:
        """Books the selected appointment, or corrects the address of the one just booked."""
        slot = self._selected or self._booked
        if not slot:
            raise ToolError("No time has been selected.")
        if not re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", email):
            raise ToolError("That is not an email address.")
        address = email.lower()
        self._selected = None
        self.session.update_options(endpointing_opts={"min_delay": MIN_DELAY_S})
        if self._booked:
            await self._calendar.change_email(slot, address)
        elif not await self._calendar.book(slot, address):
            raise ToolError("That time has just been taken.")
        self._booked = slot
        self.session.say(f"I have your email as {address}.")
        return {"booked": spoken(slot)}

    async def _upcoming(self) -> list[datetime]:
        now = datetime.now(self._zone)
        return sorted(slot.astimezone(self._zone) for slot in await self._calendar.free_slots() if slot > now)
