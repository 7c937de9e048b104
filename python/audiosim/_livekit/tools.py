"""Runs every tool call of a session through audiosim."""

from __future__ import annotations

import inspect
import json
from typing import Any

from livekit.agents import Agent, AgentSession, FunctionToolsExecutedEvent, StopResponse, ToolError, llm

from .._host.call import Call
from .._host.tools import Tools, failure_of
from . import internals as sdk
from .versions import TOOL_RESULTS


class ToolRouter:
    def __init__(self, call: Call, session: AgentSession[Any], tools: Tools) -> None:
        self._call = call
        self._tools = tools
        self._executed: set[str] = set()
        session.on("function_tools_executed", self._record_refused)

        # Tools come and go during a call, so the hook is on the class that runs them all.
        execute = sdk.EXECUTE_TOOL.value

        async def routed(
            executor: Any, *, tool: Any, run_ctx: Any, raw_arguments: Any, mock: Any = None
        ) -> Any:
            if run_ctx.session is session:
                tool_call = run_ctx.function_call
                mock = _AnyArguments(self._runner(tool_call, tool, mock))
            return await execute(executor, tool=tool, run_ctx=run_ctx, raw_arguments=raw_arguments, mock=mock)

        run_mock = sdk.RUN_MOCK.value

        async def run_untrimmed(mock: Any, *args: Any, **kwargs: Any) -> Any:
            if isinstance(mock, _AnyArguments):
                return await mock.run(*args, **kwargs)
            return await run_mock(mock, *args, **kwargs)

        sdk.EXECUTE_TOOL.patch(call, sdk.EXECUTE_TOOL.owner, routed)
        sdk.RUN_MOCK.patch(call, sdk.RUN_MOCK.owner, run_untrimmed)

    def _runner(self, tool_call: llm.FunctionCall, tool: Any, sdk_mock: Any) -> Any:
        name, call_id = tool_call.name, tool_call.call_id

        async def run(*args: Any, **kwargs: Any) -> Any:
            """The trace gets plain data. The SDK gets just what the tool returned or raised."""
            self._executed.add(call_id)
            arguments = _arguments_of(tool_call)
            if self._tools.is_mocked_by_scenario(name):
                outcome = await self._tools.run_scenario_mock(call_id, name, arguments)
                if "error" in outcome:
                    raise ToolError(outcome["error"])
                # The SDK makes no reply to None, and a mock without `returns` still wants one.
                return "" if outcome["result"] is None else outcome["result"]
            end = self._tools.begin(call_id, name, arguments)
            mock = self._tools.module_mock(name) or sdk_mock
            try:
                output = await (_call_mock(mock, args, kwargs) if mock else tool(*args, **kwargs))
                if isinstance(output, Exception):
                    raise output
            except StopResponse:
                await end(result=None)
                raise
            except BaseException as error:
                self._call.mark_handled(error)
                end(**failure_of(error, is_mock=mock is not None, on_purpose=isinstance(error, ToolError)))
                raise
            await end(result=_without_handoff(output))
            return output

        return run

    def _record_refused(self, event: FunctionToolsExecutedEvent) -> None:
        """The SDK answers for itself when the model names an unknown tool or its arguments do not fit."""
        for tool_call, output in event.zipped():
            if tool_call.call_id in self._executed or not (output and output.is_error):
                continue
            self._executed.add(tool_call.call_id)
            named = {"call_id": f"refused_{len(self._executed)}", "name": tool_call.name}
            self._call.emit("tool_execution_started", **named, arguments=_arguments_of(tool_call))
            failure = "missing" if output.output.startswith("Unknown function") else "rejected"
            self._call.emit("tool_execution_completed", **named, error=output.output, failure=failure)


class _AnyArguments:
    """The SDK hands a mock only the arguments that it names. This one gets them all."""

    def __init__(self, run: Any) -> None:
        self.run = run


async def _call_mock(mock: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """A lambda may return a coroutine, which the SDK would not await."""
    output = await sdk.RUN_MOCK.value(mock, *args, **kwargs)
    return await output if inspect.iscoroutine(output) else output


def _arguments_of(tool_call: llm.FunctionCall) -> dict[str, Any]:
    try:
        arguments = json.loads(tool_call.arguments or "{}", parse_constant=lambda _: None)
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}


def _without_handoff(output: Any) -> Any:
    if isinstance(output, tuple | list) and any(isinstance(item, Agent) for item in output):
        rest = [item for item in output if not isinstance(item, Agent)]
        output = rest if len(rest) > 1 else next(iter(rest), None)
    if isinstance(output, TOOL_RESULTS):
        return output.output
    return None if isinstance(output, Agent) else output
