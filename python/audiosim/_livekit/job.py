"""One job of a worker, from its request to its shutdown callbacks, in the order that the SDK keeps."""

from __future__ import annotations

import asyncio
import contextvars
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

import aiohttp
from livekit import api
from livekit.agents import Agent, AgentServer, APIError, JobContext, JobProcess, JobRequest, llm
from livekit.agents.job import JobAcceptArguments, RunningJobInfo
from livekit.agents.simulation import SimulationContext, SimulationDispatch, SimulationRun, SimulationVerdict
from livekit.protocol import agent as protocol

from .._host.call import Call
from .._host.data import fields_of
from .._host.definition import result_of
from .._host.errors import ConfigError, vendor_refusal_in
from .._host.keys import PLACEHOLDER, PLACEHOLDER_URL
from .._host.link import Message
from .._host.places import is_users_file, place_of_error, place_of_task
from .._host.tools import Tools
from . import internals as sdk
from .detector_plugin import LocalInference
from .models import Models
from .room import ROOM_NAME, ROOM_SID, Room
from .room_sessions import RoomSessions
from .server_api import ServerApi

_JOB_ID = "AJ_audiosim"


class Job:
    _server: AgentServer
    _job: JobContext
    _context: contextvars.Context
    _entrypoint: asyncio.Future[Any]

    def __init__(self, call: Call, models: Models, tools: Tools, inference: LocalInference) -> None:
        self._call = call
        self._models = models
        self._tools = tools
        self._inference = inference
        self._room = Room(call)
        self.sessions = RoomSessions(call, self._room, models, tools)
        self._api = ServerApi(call, self._room, self.sessions)
        self._shutdown: asyncio.Future[str] = call.loop.create_future()
        self._ended: asyncio.Future[None] | None = None
        self._did_caller_hang_up = False

    async def start(self, server: AgentServer, process: JobProcess) -> None:
        """Returns once a session is on the line, or the agent has turned the call away."""
        call = self._call
        self._server = server
        job = self._job = JobContext(
            proc=process,
            info=await self._accept(self._dispatch()),
            room=self._room,
            on_connect=lambda: None,
            on_shutdown=self._on_shutdown,
            inference_executor=self._inference,
        )
        call.on_end(sdk.JOB_FOLDER.of(job).cleanup)
        if "userdata" in call.settings and not job.simulation_context():
            # An older release looks for the dispatch in the room, not in the job's attributes.
            simulation = SimulationContext(SimulationDispatch(**self._simulation()), job)
            call.patch(job, "simulation_context", lambda: simulation)
        wait = job.wait_for_participant

        async def wait_for_caller(*, identity: str | None = None, **options: Any) -> Any:
            self.sessions.expect_caller(identity, options.get("kind"))
            return await wait(identity=identity, **options)

        call.patch(job, "wait_for_participant", wait_for_caller)
        sdk.CURRENT_JOB.value.set(job)
        self._context = contextvars.copy_context()
        self._entrypoint = call.launch(self._run_entrypoint())
        limit_s = call.settings["timeout"]
        outcomes = [self.sessions.on_the_line, self._shutdown]
        await asyncio.wait(outcomes, timeout=limit_s, return_when=asyncio.FIRST_COMPLETED)
        if not (self.sessions.on_the_line.done() or call.ending):
            raise self._no_session(limit_s)

    def on_packet(self, packet: Message) -> None:
        if packet["kind"] == "hangup":
            self._did_caller_hang_up = not self._call.ending
            self._end()
        elif attached := self.sessions.attached:
            attached.on_packet(packet)
            if packet["kind"] == "dtmf" and not self._call.ending:
                attached.launch(self._room.press, packet["digit"])

    async def stop(self) -> Any:
        await self._end()
        self._tools.learn(_declared_tools())
        self._tools.require_mocked_tools_exist()
        session = self.sessions.session
        return fields_of(sdk.USERDATA.of(session)) if session else None

    def _dispatch(self) -> protocol.Job:
        settings = self._call.settings
        job = protocol.Job(
            id=_JOB_ID,
            room={"name": ROOM_NAME, "sid": ROOM_SID},
            metadata=settings["jobMetadata"],
            agent_name=sdk.AGENT_NAME.of(self._server),
        )
        # Without userdata the agent runs as in production, where there is no simulation to ask about.
        if "userdata" in settings:
            job.attributes["lk.simulator.dispatch"] = json.dumps(self._simulation())
        return job

    def _simulation(self) -> dict[str, Any]:
        settings = self._call.settings
        userdata = json.dumps(settings["userdata"]) if "userdata" in settings else ""
        return {
            "simulation_run_id": "audiosim",
            "job_id": _JOB_ID,
            "mode": "SIMULATION_MODE_AUDIO",
            "scenario": {"label": settings["label"], "userdata": userdata},
        }

    async def _accept(self, job: protocol.Job) -> RunningJobInfo:
        answers: list[JobAcceptArguments] = []

        async def on_accept(answer: JobAcceptArguments) -> None:
            answers.append(answer)

        request = JobRequest(job=job, on_accept=on_accept, on_reject=lambda _terminate: asyncio.sleep(0))
        await result_of(sdk.ON_REQUEST.of(self._server) or JobRequest.accept, request)
        if not answers:
            raise ConfigError(
                "the worker did not accept the job: give it the agent.metadata that it looks for"
            )
        answer, agent = answers[0], sdk.PARTICIPANT_INFO.of(self._room.agent)
        agent.identity, agent.name, agent.metadata = answer.identity, answer.name, answer.metadata
        agent.attributes.update(answer.attributes or {})
        token = api.AccessToken(PLACEHOLDER, PLACEHOLDER).with_identity(answer.identity).to_jwt()
        return RunningJobInfo(answer, job, PLACEHOLDER_URL, token, worker_id="AW_audiosim", fake_job=False)

    async def _run_entrypoint(self) -> None:
        try:
            await sdk.ENTRYPOINT.of(self._server)(self._job)
        except Exception:
            # The hang-up may take away what it was waiting for.
            if not self._call.ending:
                raise

    def _no_session(self, limit_s: float) -> ConfigError:
        if not self._entrypoint.done() and isinstance(self._entrypoint, asyncio.Task):
            place = place_of_task(self._entrypoint)
            why = f"after {limit_s:g} s it still waits at {place}. If it is slow, raise timeout"
        elif self.sessions.session:
            why = "pass room=ctx.room to session.start"
        else:
            why = "it starts none"
        return ConfigError(
            f"the entrypoint put no AgentSession in the room: {why}. "
            "An agent that needs real tracks or a frontend takes transport: livekit."
        )

    def _on_shutdown(self, reason: str) -> None:
        if not self._shutdown.done():
            self._shutdown.set_result(reason)
        self._call.hang_up()

    def _end(self) -> asyncio.Future[None]:
        self._call.ending = True
        self._ended = self._ended or self._context.run(self._call.launch, self._shut_down())
        return self._ended

    async def _shut_down(self) -> None:
        job, attached = self._job, self.sessions.attached
        if attached:
            await self._ask_for_verdict()
        self._room.drop_caller()
        if attached:
            await attached.close()
        self._models.is_script_over = True
        if on_session_end := sdk.ON_SESSION_END.of(self._server):
            await self._after_call(on_session_end, job)
        await self._room.disconnect()
        reason = self._shutdown.result() if self._shutdown.done() else "room disconnected"
        await asyncio.gather(*(self._after_call(each, reason) for each in sdk.SHUTDOWN_CALLBACKS.of(job)))
        await sdk.CLOSE_HTTP.value()
        if self._room.is_phone_call and not (self._did_caller_hang_up or self._api.has_ended_call):
            text = (
                "the agent left without deleting the room, so a caller on a phone would stay on a silent line"
            )
            self._call.note("warning", text=text)

    async def _ask_for_verdict(self) -> None:
        if not (judge := sdk.ON_SIMULATION_END.of(self._server)):
            return
        given = self._job.simulation_context()
        simulation = given or SimulationContext(SimulationDispatch(**self._simulation()), self._job)
        ours = SimulationVerdict(success=True, reason="audiosim grades the call after it has ended")
        sdk.BEGIN_VERDICT.of(simulation)(simulator_verdict=ours, run=SimulationRun(id="audiosim"))
        try:
            await result_of(judge, simulation)
        except Exception as error:
            if given:
                raise
            self._warn_of(error, "on_simulation_end gave no verdict, in a scenario with no userdata")
        if verdict := simulation.user_verdict:
            self._call.emit("agent_verdict", passed=verdict.success, reason=verdict.reason)

    async def _after_call(self, callback: Callable[[Any], Any], argument: object) -> None:
        try:
            await result_of(callback, argument)
        except Exception as error:
            if not (isinstance(error, APIError | OSError | aiohttp.ClientError) or vendor_refusal_in(error)):
                raise
            self._warn_of(error, "a service could not be reached after the call")

    def _warn_of(self, error: Exception, what: str) -> None:
        self._call.note("warning", text=f"{what}: {type(error).__name__}")
        self._call.log(f"{place_of_error(error) or what}  {error!r}")


def _declared_tools() -> Iterator[str]:
    """Those of agents that this call did not reach too, since a suite's mocks hold for all its calls."""
    for module in list(sys.modules.values()):
        if is_users_file(getattr(module, "__dict__", {}).get("__file__") or ""):
            for value in list(vars(module).values()):
                is_holder = isinstance(value, type) and issubclass(value, Agent | llm.Toolset)
                for tool in llm.find_function_tools(value) if is_holder else [value]:
                    if isinstance(tool, llm.FunctionTool | llm.RawFunctionTool):
                        yield tool.info.name
