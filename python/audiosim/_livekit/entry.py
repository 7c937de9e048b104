"""Runs a worker's own entry file up to where it would register with a server, and gives it one job."""

from __future__ import annotations

import ast
import contextlib
import sys
from types import ModuleType
from typing import Any, NoReturn

from livekit.agents import AgentServer, JobExecutorType, JobProcess, cli

from .._host.call import Call
from .._host.entry import Entry, outside_loop
from .._host.errors import ConfigError
from . import internals as sdk
from .attach import prepare_call
from .detector_plugin import LocalInference
from .job import Job
from .media import stand_in_for_media
from .swaps import swap_models


class _Serving(BaseException):
    """Stops the file where it would wait for jobs."""


async def run_entry(entry: Entry, call: Call) -> Job:
    sdk.ENTRY.check()
    models, tools = prepare_call(call)
    swap_models(call, models)
    job = Job(call, models, tools, LocalInference(call))
    stand_in_for_media(call, job.sessions)
    with outside_loop():
        server = _server_of(entry, call)
        process = JobProcess(executor_type=JobExecutorType.PROCESS, user_arguments=None, http_proxy=None)
        if server.setup_fnc:
            server.setup_fnc(process)
    await job.start(server, process)
    return job


def _server_of(entry: Entry, call: Call) -> AgentServer:
    servers: list[AgentServer] = []
    construct = AgentServer.__init__

    def remember(server: AgentServer, *args: Any, **options: Any) -> None:
        construct(server, *args, **options)
        servers.append(server)

    def serve(server: Any, **_options: Any) -> NoReturn:
        servers.append(server if isinstance(server, AgentServer) else AgentServer.from_server_options(server))
        raise _Serving

    call.patch(AgentServer, "__init__", remember)
    call.patch(AgentServer, "run", serve)
    call.patch(cli, "run_app", serve)
    sdk.RUN_APP.patch(call, sdk.RUN_APP.owner, serve)
    sys.argv.append("start")
    with contextlib.suppress(_Serving):
        _run_main_block(entry.load())
    if server := next(filter(sdk.ENTRYPOINT.of, reversed(servers)), None):
        return server
    raise ConfigError(
        f"{entry.path}  starts no LiveKit worker: agent.entry is the file that has "
        "@server.rtc_session() or cli.run_app(WorkerOptions(…))"
    )


def _run_main_block(module: ModuleType) -> None:
    """Under its own name the module's classes can be looked up, which `__main__` would not allow here."""
    path = str(module.__file__)
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    tests = ("__name__ == '__main__'", "'__main__' == __name__")
    blocks = [node for node in tree.body if isinstance(node, ast.If) and ast.unparse(node.test) in tests]
    tree.body = [statement for block in blocks for statement in block.body]
    exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
