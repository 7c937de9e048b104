"""Builds a module's pipeline, attaches it and runs it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pipecat.pipeline.worker import PipelineWorker
from pipecat.workers.runner import WorkerRunner

from .._api import PipecatSetup
from .._host.call import Call
from .._host.definition import build_setup
from .._host.errors import ConfigError
from .attach import AttachedPipeline, prepare_call, require_parts


async def run_pipeline(build: Callable[..., Any], call: Call) -> AttachedPipeline:
    parts, tools = prepare_call(call)
    setup: PipecatSetup = await build_setup(build, parts, PipecatSetup, "pipecat_agent")
    if not isinstance(setup["worker"], PipelineWorker):
        raise ConfigError(
            "the function under @audiosim.pipecat_agent must return worker=PipelineWorker(pipeline)"
        )

    async def run() -> None:
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(setup["worker"])
        await runner.run()

    require_parts(call, parts, setup["worker"])
    attached = AttachedPipeline(call, setup["worker"], parts.transport, tools, setup)
    await attached.start(run)
    return attached
