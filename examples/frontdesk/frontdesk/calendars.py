from datetime import datetime
from http import HTTPStatus
from typing import Protocol

from livekit.agents.utils import http_context


class Calendar(Protocol):
    async def free_slots(self) -> list[datetime]:
        """The start of each free slot."""

    async def book(self, start: datetime, email: str) -> bool:
        """False when the slot is no longer free."""

    async def change_email(self, start: datetime, email: str) -> None: ...


class HttpCalendar:
    """The practice's booking service."""

    def __init__(self, base_url: str) -> None:
        self._base_url = base_url

    async def free_slots(self) -> list[datetime]:
        async with http_context.http_session().get(f"{self._base_url}/slots") as response:
            response.raise_for_status()
            return [datetime.fromisoformat(start) for start in await response.json()]

    async def book(self, start: datetime, email: str) -> bool:
        booking = {"start": start.isoformat(), "email": email}
        async with http_context.http_session().post(f"{self._base_url}/bookings", json=booking) as response:
            if response.status != HTTPStatus.CONFLICT:
                response.raise_for_status()
            return response.ok

    async def change_email(self, start: datetime, email: str) -> None:
        booking = {"start": start.isoformat(), "email": email}
        async with http_context.http_session().patch(f"{self._base_url}/bookings", json=booking) as response:
            response.raise_for_status()
