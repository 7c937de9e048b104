"""A session of the simulated realtime model, in the terms of src/realtime/messages.ts."""

from __future__ import annotations

import asyncio
import itertools
import time
from collections.abc import AsyncIterable
from typing import Any

from livekit import rtc
from livekit.agents import NOT_GIVEN, llm, utils

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.errors import ConfigError
from .._host.link import Message, to_bytes
from . import internals as sdk
from .audio import mono_text


class _VendorsOwn(ConfigError, AttributeError):
    """Not the agent's crash, and still what `hasattr` expects."""


class _Generation:
    def __init__(self, speaks: bool) -> None:
        self.speaks = speaks
        self.messages = utils.aio.Chan[llm.MessageGeneration]()
        self.calls = utils.aio.Chan[llm.FunctionCall]()
        self.text = utils.aio.Chan[str]()
        self.audio = utils.aio.Chan[rtc.AudioFrame]()

    def close(self) -> None:
        for channel in (self.text, self.audio, self.calls, self.messages):
            channel.close()


class Session(llm.RealtimeSession[Any]):
    def __init__(self, call: Call, model: llm.RealtimeModel, *, detects: bool) -> None:
        super().__init__(model)
        self._call = call
        self._detects = detects
        self._chat = llm.ChatContext.empty()
        self._tools = llm.ToolContext.empty()
        self._instructions = ""
        self._tags = itertools.count(1)
        self._asked: dict[int, asyncio.Future[llm.GenerationCreatedEvent]] = {}
        self._generation = _Generation(speaks=False)
        self._detection = self._models_detection = _detection_of(model)
        self._stream = call.open("realtime.open", self._on_event, declared=self._declared())

    def __getattr__(self, name: str) -> Any:
        raise _VendorsOwn(
            f"the agent uses {name} of its vendor's realtime session, which the simulated one lacks"
        )

    @property
    def chat_ctx(self) -> llm.ChatContext:
        return self._chat.copy()

    @property
    def tools(self) -> llm.ToolContext:
        return self._tools.copy()

    async def update_instructions(self, instructions: str) -> None:
        self._instructions = str(instructions)
        self._send("configure", settings={"instructions": self._instructions})

    async def update_chat_ctx(self, chat_ctx: llm.ChatContext) -> None:
        wanted = {item.id: (item, plain) for item in chat_ctx.items if (plain := _plain(item))}
        held = {item.id for item in self._chat.items}
        for item in self._chat.items:
            if item.id not in wanted:
                self._send("remove", item=item.id)
        after = None
        for item, plain in wanted.values():
            if item.id not in held:
                self._send("add", item=plain, after=after, isSilent=not getattr(item, "reply_required", True))
            after = item.id
        self._chat = llm.ChatContext([item for item, _ in wanted.values()])

    async def update_tools(self, tools: list[llm.Tool]) -> None:
        self._tools = llm.ToolContext(list(tools))
        self._send("configure", settings={"tools": list(self._tools.function_tools)})

    def update_options(self, *, tool_choice: Any = NOT_GIVEN, **vendors_options: Any) -> None:
        if utils.is_given(tool_choice):
            self._send("configure", settings={"toolChoice": tool_choice})
        if utils.is_given(detection := vendors_options.get("turn_detection", NOT_GIVEN)):
            self._detect_by({"openai": detection})

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        # The model's own `update_options` tells only its vendor's sessions.
        if (now := _detection_of(self.realtime_model)) != self._models_detection:
            self._models_detection = now
            self._detect_by(now)
        self._call.post("realtime.push", stream=self._stream, pcm=mono_text(frame), rateHz=frame.sample_rate)

    def push_video(self, frame: rtc.VideoFrame) -> None:
        pass

    def generate_reply(
        self, *, instructions: Any = NOT_GIVEN, tool_choice: Any = NOT_GIVEN, tools: Any = NOT_GIVEN
    ) -> asyncio.Future[llm.GenerationCreatedEvent]:
        request: Message = {}
        if utils.is_given(instructions):
            request["instructions"] = f"{self._instructions}\n{instructions}"
        if utils.is_given(tool_choice):
            request["toolChoice"] = tool_choice
        if utils.is_given(tools):
            request["tools"] = list(llm.ToolContext(tools).function_tools)
        return self._respond(request)

    def say(self, text: str | AsyncIterable[str]) -> asyncio.Future[llm.GenerationCreatedEvent]:
        async def say_whole() -> llm.GenerationCreatedEvent:
            whole = text if isinstance(text, str) else "".join([piece async for piece in text])
            return await self._respond({"text": whole})

        return asyncio.ensure_future(say_whole())

    def commit_audio(self) -> None:
        self._send("commit")

    def clear_audio(self) -> None:
        self._send("clear")

    def interrupt(self) -> None:
        self._send("cancel")

    def truncate(self, *, message_id: str, modalities: Any, audio_end_ms: int, **_options: Any) -> None:
        if "audio" not in modalities or self._chat.get_by_id(message_id) is None:
            return
        if audio_end_ms > 0:
            self._send("truncate", item=message_id, audioMs=audio_end_ms)
        else:
            self._send("remove", item=message_id)
            self._chat = llm.ChatContext([item for item in self._chat.items if item.id != message_id])

    async def aclose(self) -> None:
        self._generation.close()
        self._call.post("realtime.close", stream=self._stream)

    def _send(self, kind: str, **fields: Any) -> None:
        self._call.post("realtime.send", stream=self._stream, command={"kind": kind, **fields})

    def _respond(self, request: Message) -> asyncio.Future[llm.GenerationCreatedEvent]:
        tag = next(self._tags)
        created = self._asked[tag] = self._call.loop.create_future()
        self._send("respond", tag=tag, **request)
        return created

    def _detect_by(self, detection: Message) -> None:
        self._detection = detection
        self._call.post("realtime.declare", stream=self._stream, declared=self._declared())

    def _declared(self) -> Message:
        capabilities = self.realtime_model.capabilities
        options = {
            api: value.model_dump(mode="json", exclude_none=True) if hasattr(value, "model_dump") else value
            for api, value in self._detection.items()
        }
        return {
            "detects": self._detects and capabilities.turn_detection,
            "speaks": capabilities.audio_output,
            "transcribes": capabilities.user_transcription,
            "truncates": capabilities.message_truncation,
            "repliesToTools": capabilities.auto_tool_reply_generation,
            "options": options if self._detects else dict.fromkeys(options),
        }

    def _on_event(self, event: Message) -> None:
        generation, item_id = self._generation, event.get("item", "")
        match event["kind"]:
            case "speech_started":
                self.emit("input_speech_started", llm.InputSpeechStartedEvent())
            case "speech_stopped":
                transcribes = self.realtime_model.capabilities.user_transcription
                self.emit("input_speech_stopped", llm.InputSpeechStoppedEvent(transcribes))
            case "committed":
                self._hold(llm.ChatMessage(id=item_id, role="user", content=[]))
            case "transcribed":
                self._write(item_id, event["text"])
                transcript = llm.InputTranscriptionCompleted(item_id, event["text"], is_final=True)
                self.emit("input_audio_transcription_completed", transcript)
            case "response_started":
                self._begin(event)
            case "message_started" if not generation.messages.closed:
                self._hold(llm.ChatMessage(id=item_id, role="assistant", content=[]))
                modalities = self._call.loop.create_future()
                modalities.set_result(["audio", "text"] if generation.speaks else ["text"])
                message = llm.MessageGeneration(item_id, generation.text, generation.audio, modalities)
                generation.messages.send_nowait(message)
            case "text" if not generation.text.closed:
                generation.text.send_nowait(event["text"])
            case "audio" if not generation.audio.closed:
                pcm = to_bytes(event["pcm"])
                generation.audio.send_nowait(rtc.AudioFrame(pcm, RATE_HZ, 1, len(pcm) // 2))
            case "message_done":
                self._write(item_id, event["text"])
            case "call" if not generation.calls.closed:
                named = {"name": event["name"], "arguments": event["arguments"]}
                self._hold(tool_call := llm.FunctionCall(id=item_id, call_id=event["callId"], **named))
                generation.calls.send_nowait(tool_call)
            case "response_done":
                generation.close()
                if event["status"] == "failed":
                    self._report(event["message"])
            case "rejected":
                if (asked := self._asked.pop(event["tag"], None)) and not asked.done():
                    asked.set_exception(llm.RealtimeError(event["message"]))
                self._report(event["message"])

    def _begin(self, event: Message) -> None:
        generation = self._generation = _Generation(event["speaks"])
        asked = self._asked.pop(event.get("tag", 0), None)
        if asked and asked.cancelled():
            generation.close()
            return self._send("cancel", response=event["response"])
        created = llm.GenerationCreatedEvent(generation.messages, generation.calls, asked is not None)
        if asked:
            asked.set_result(created)
        self.emit("generation_created", created)

    def _hold(self, item: llm.ChatItem) -> None:
        previous = self._chat.items[-1].id if self._chat.items else None
        self._chat.items.append(item)
        if added := getattr(llm, "RemoteItemAddedEvent", None):
            self.emit("remote_item_added", added(previous_item_id=previous, item=item))

    def _write(self, item_id: str, text: str) -> None:
        if isinstance(item := self._chat.get_by_id(item_id), llm.ChatMessage):
            item.content = [text]

    def _report(self, message: str) -> None:
        error = llm.RealtimeModelError(
            timestamp=time.time(),
            label=self.realtime_model.label,
            error=llm.RealtimeError(message),
            recoverable=True,
        )
        self.emit("error", error)


def _detection_of(model: object) -> Message:
    options = getattr(model, sdk.REALTIME_OPTIONS, None)
    names = {"openai": "turn_detection", "gemini": "realtime_input_config"}
    return {api: getattr(options, name) or None for api, name in names.items() if hasattr(options, name)}


def _plain(item: llm.ChatItem) -> Message | None:
    if item.type == "message" and item.id != sdk.INSTRUCTIONS_ID:
        role = "system" if item.role == "developer" else item.role
        return {"id": item.id, "role": role, "text": item.text_content or ""}
    if item.type == "function_call":
        return {
            "id": item.id,
            "role": "tool_call",
            "text": item.arguments,
            "callId": item.call_id,
            "tool": item.name,
        }
    if item.type == "function_call_output":
        return {"id": item.id, "role": "tool_result", "text": item.output, "callId": item.call_id}
    return None
