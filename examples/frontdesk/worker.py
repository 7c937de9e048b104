import os

from frontdesk.calendars import HttpCalendar
from frontdesk.front_desk import FrontDesk, create_session
from livekit.agents import AgentServer, JobContext, cli

server = AgentServer()


@server.rtc_session(agent_name="frontdesk")
async def entrypoint(job: JobContext) -> None:
    calendar = HttpCalendar(os.environ.get("CALENDAR_URL", "http://127.0.0.1:8080"))
    session = create_session(stt="deepgram/nova-3", llm="openai/gpt-4.1-mini", tts="cartesia/sonic-3")
    await session.start(
        FrontDesk(calendar, os.environ.get("OFFICE_TIMEZONE", "America/New_York")), room=job.room
    )


if __name__ == "__main__":
    cli.run_app(server)
