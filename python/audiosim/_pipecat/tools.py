"""Runs every function call of a pipeline through audiosim."""

from __future__ import annotations

import dataclasses
import inspect
import json
from collections.abc import Callable
from typing import Any

from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.services.llm_service import FunctionCallParams, FunctionCallRegistryItem, LLMService

from .._host.call import Call, RemoteError
from .._host.definition import result_of
from .._host.places import users_traceback
from .._host.tools import Tools, failure_of
from . import internals as sdk
from .chat import offered_tools
from .versions import warn_of_unanswered_failure


def tool_names(llm: LLMService[Any], context: LLMContext) -> set[str]:
    """Those with a handler, and those that the context only offers."""
    return {name for name in sdk.FUNCTIONS.of(llm) if name} | set(offered_tools(context))


class ToolRouter:
    def __init__(self, call: Call, tools: Tools, on_change: Callable[[], None]) -> None:
        self._call = call
        self._tools = tools
        self._on_change = on_change
        self.running = 0

    def attach(self, llm: LLMService[Any]) -> None:
        run = sdk.RUN_FUNCTION_CALL.of(llm)

        async def run_routed(runner_item: Any) -> None:
            # Pipecat looks the handler up before its first await. The registry is its own again by then.
            name, registry = sdk.CALLED_NAME.of(runner_item), sdk.FUNCTIONS.of(llm)
            item = registry.get(name) or registry.get(None) or sdk.CALLED_ITEM.of(runner_item)
            sdk.FUNCTIONS.set(llm, _OneLookUp(llm, registry, {name: self._routed(item)}))
            await run(runner_item)

        sdk.RUN_FUNCTION_CALL.patch(self._call, llm, run_routed)

    def _routed(self, item: FunctionCallRegistryItem) -> FunctionCallRegistryItem:
        async def handler(params: FunctionCallParams) -> None:
            # Pipecat has just pushed this frame, but an observer may not see it until the tool has answered.
            frame = {"frame_type": "FunctionCallInProgressFrame", "direction": "outbound"}
            self._call.post("frame", frame={**frame, "tool_name": params.function_name})
            self._count(+1)
            try:
                await self._run(item.handler, params)
            finally:
                self._count(-1)

        return dataclasses.replace(item, handler=handler)

    def _count(self, change: int) -> None:
        self.running += change
        self._on_change()

    async def _run(self, real: Any, params: FunctionCallParams) -> None:
        name, arguments, answer = params.function_name, params.arguments, params.result_callback
        if self._tools.is_mocked_by_scenario(name):
            outcome = await self._tools.run_scenario_mock(params.tool_call_id, name, arguments)
            if "error" in outcome:
                warn_of_unanswered_failure(self._call, name)
                raise RemoteError(outcome["error"])
            return await answer(_worth_a_reply(outcome["result"]))

        end = self._tools.begin(params.tool_call_id, name, arguments)

        async def record_and_answer(result: Any, *, properties: Any = None) -> None:
            if properties is None or properties.is_final:
                await end(result=result)
            await answer(result, properties=properties)

        params.result_callback = record_and_answer
        mock = self._tools.module_mock(name)
        if not mock and real == sdk.MISSING_HANDLER.of(params.llm):
            end(error="the LLM has no handler for it", failure="missing")
        try:
            if mock:
                result = await result_of(mock, **_arguments_for(mock, arguments))
                await end(result=result)
                await answer(_worth_a_reply(result))
            elif hasattr(real, "invoke"):
                # A direct function, which takes its arguments by name.
                await real.invoke(args=arguments, params=params)
            else:
                await real(params)
        except BaseException as error:
            self._call.mark_handled(error)
            if isinstance(error, Exception):
                self._call.log(f"the tool {name} raised:\n{users_traceback(error)}")
            end(**failure_of(error, is_mock=mock is not None))
            raise


class _OneLookUp(dict[str | None, FunctionCallRegistryItem]):
    """Stands in for a service's registry until a handler has been read from it."""

    def __init__(self, llm: LLMService[Any], registry: Any, routed: Any) -> None:
        super().__init__(routed)
        self._llm = llm
        self._registry = registry

    def __getitem__(self, name: str | None) -> FunctionCallRegistryItem:
        sdk.FUNCTIONS.set(self._llm, self._registry)
        return super().__getitem__(name)


def _worth_a_reply(result: Any) -> Any:
    """Pipecat makes no reply to an empty result, and a mock without `returns` still wants one."""
    return result or json.dumps(result)


def _arguments_for(mock: Callable[..., Any], arguments: Any) -> dict[str, Any]:
    parameters = inspect.signature(mock).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return {name: value for name, value in arguments.items() if takes_any or name in parameters}
