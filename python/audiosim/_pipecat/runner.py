"""What Pipecat's runner hands a bot: which kind of call it is, and the arguments for that kind."""

from __future__ import annotations

import argparse
import ast
import copy
import importlib
import importlib.util
import json
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

from pipecat.runner import types
from pydantic import ValidationError

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.places import is_users_file, place_of_error
from .transport import CLIENT

CALL_ID = "CAaudiosim"
ROOM_URL = "https://audiosim.daily.co/call"
_STREAM_ID = "MZaudiosim"
_TELEPHONY = ("twilio", "telnyx", "plivo", "exotel")

# The names that show a bot to be written for a kind of call, in the order of preference.
_SIGNS = {
    "webrtc": {"SmallWebRTCRunnerArguments", "SmallWebRTCSessionArguments", "webrtc_connection"},
    "daily": {"DailyRunnerArguments", "DailySessionArguments", "DailyTransport", "room_url"},
    "twilio": {"TwilioFrameSerializer"},
    "telnyx": {"TelnyxFrameSerializer"},
    "plivo": {"PlivoFrameSerializer"},
    "exotel": {"ExotelFrameSerializer"},
    "websocket": {"WebSocketRunnerArguments", "WebSocketSessionArguments", "FastAPIWebsocketTransport"},
    "livekit": {"LiveKitRunnerArguments", "LiveKitTransport"},
}
_PACKAGES = {"webrtc": "aiortc", "daily": "daily", "livekit": "livekit"}
_DAILY_EVENTS = {"on_first_participant_joined", "on_participant_joined", "on_joined", "on_dialin_ready"}


class Runner:
    kind = "webrtc"

    def __init__(self, call: Call) -> None:
        self._call = call
        self._attributes: dict[str, str] = call.settings["caller"]["attributes"]
        metadata = call.settings.get("metadata")
        self.body: Any = _NoBody() if metadata is None else copy.deepcopy(metadata)

    @property
    def is_media_stream(self) -> bool:
        return self.kind in _TELEPHONY

    def arguments_for(self, entry: ModuleType) -> types.RunnerArguments:
        modules = _users_modules(entry)
        self.kind = self._call.settings.get("runner") or self._kind_for(modules)
        plain, fields = self._class_and_fields()
        # A bot for Pipecat Cloud may check for that platform's subclass.
        named = (value for module in modules for value in vars(module).values() if isinstance(value, type))
        chosen = next((each for each in named if plain in each.__bases__), plain)
        arguments: types.RunnerArguments = chosen(**fields, body=self.body, session_id="audiosim")
        arguments.cli_args = _CommandLine(transport=self.kind, host="localhost", port=7860, verbose=0)
        return arguments

    def refuse_if_started_wrongly(self, error: Exception) -> None:
        """Raises if the bot failed for want of what the scenario should give it."""
        if self._call.settings.get("runner") and str(error).startswith("Missing transport params"):
            raise ConfigError(f"agent.runner: the bot has no transport params for {self.kind}") from error
        if not isinstance(self.body, _NoBody):
            return
        was_validated = isinstance(error, ValidationError) and any(
            each["input"] == {} for each in error.errors()
        )
        if was_validated or (self.body.was_read and isinstance(error, KeyError | ValueError)):
            raise ConfigError(
                f"{place_of_error(error)}  the bot needs a request body ({_lacking(error)}): "
                "put it in agent.metadata"
            ) from error

    def _kind_for(self, modules: list[ModuleType]) -> str:
        """The arguments come before the bot shows what it accepts, so that is read from its source."""
        nodes = [node for module in modules for node in ast.walk(_tree_of(module))]
        words = {word for node in nodes for word in _words_in(node)}
        keys = {key for node in nodes for key in _factory_keys(node)}
        kinds = [kind for kind in _SIGNS if kind in keys]
        kinds = kinds or [kind for kind, signs in _SIGNS.items() if signs & words]
        if kinds in ([], ["websocket"]) and "parse_telephony_websocket" in words:
            return "twilio"

        def rank(kind: str) -> tuple[bool, bool, bool]:
            is_installed = kind not in _PACKAGES or importlib.util.find_spec(_PACKAGES[kind]) is not None
            is_phone = bool(self._attributes) and kind in _TELEPHONY
            return is_installed, is_phone, kind == "daily" and bool(words & _DAILY_EVENTS)

        return max(kinds, key=rank, default="webrtc")

    def _class_and_fields(self) -> tuple[Any, dict[str, Any]]:
        match self.kind:
            case "webrtc":
                return types.SmallWebRTCRunnerArguments, {"webrtc_connection": Connection()}
            case "daily":
                return types.DailyRunnerArguments, {"room_url": ROOM_URL, "token": "audiosim"}
            case "livekit":
                room = {"room_name": "call", "url": "wss://livekit.invalid", "token": "audiosim"}
                return types.LiveKitRunnerArguments, room
            case "websocket":
                return types.WebSocketRunnerArguments, {"websocket": Socket([]), "transport_type": self.kind}
        opening = [{"event": "connected"}, _start_message(self.kind, self._attributes)]
        return types.WebSocketRunnerArguments, {"websocket": Socket(opening)}


def numbers_in(attributes: dict[str, str]) -> dict[str, str]:
    """Named as Pipecat reads them from Twilio's custom parameters."""
    return {"from": attributes.get("from_number", ""), "to": attributes.get("to_number", "")}


def _start_message(kind: str, attributes: dict[str, str]) -> dict[str, Any]:
    numbers = numbers_in(attributes)
    starts: dict[str, dict[str, Any]] = {
        "twilio": {"streamSid": _STREAM_ID, "callSid": CALL_ID, "customParameters": attributes},
        "telnyx": {"call_control_id": CALL_ID, "media_format": {"encoding": "PCMU"}, **numbers},
        "plivo": {"streamId": _STREAM_ID, "callId": CALL_ID},
        "exotel": {
            "stream_sid": _STREAM_ID,
            "call_sid": CALL_ID,
            "account_sid": "audiosim",
            "custom_parameters": attributes,
            **numbers,
        },
    }
    return {"event": "start", "stream_id": _STREAM_ID, "start": starts[kind]}


class Socket:
    """The caller's WebSocket, as far as its opening messages. The line carries the rest."""

    def __init__(self, opening: list[dict[str, Any]]) -> None:
        # The paths of Pipecat's runner. Only a telephony call opens with messages.
        self.url = urlsplit(f"ws://127.0.0.1/{'ws' if opening else 'ws-client'}")
        self._unread = [json.dumps(message) for message in opening]
        self.headers: dict[str, str] = {}
        self.query_params: dict[str, str] = {}
        self.client = ("127.0.0.1", 0)

    async def iter_text(self) -> AsyncIterator[str]:
        while self._unread:
            yield self._unread.pop(0)

    async def receive_text(self) -> str:
        if not self._unread:
            raise ConfigError(
                "the bot reads a message of its own protocol from runner_args.websocket, which audiosim "
                "cannot write: set agent.runner to a telephony provider, or use an agent.module"
            )
        return self._unread.pop(0)

    async def receive_json(self) -> Any:
        return json.loads(await self.receive_text())

    async def accept(self, *_args: Any, **_options: Any) -> None:
        pass

    close = send_text = send_json = accept


class Connection:
    """The caller's WebRTC peer connection."""

    pc_id = CLIENT

    def event_handler(self, _name: str) -> Callable[[Any], Any]:
        return lambda handler: handler

    def send_app_message(self, _message: Any) -> None:
        pass

    def is_connected(self) -> bool:
        return True

    async def disconnect(self) -> None:
        pass


class _NoBody(dict[str, Any]):
    """The runner's empty body, which remembers that something was looked for in it."""

    was_read = False

    def __missing__(self, key: str) -> Any:
        self.was_read = True
        raise KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:
        self.was_read = True
        return super().get(key, default)


class _NoSuchFlag(ConfigError, AttributeError):
    pass


class _CommandLine(argparse.Namespace):
    def __getattr__(self, name: str) -> Any:
        raise _NoSuchFlag(
            f"the bot reads runner_args.cli_args.{name}, and a simulated call has no command line: "
            "use an agent.module"
        )


def _lacking(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return "with " + ", ".join(".".join(map(str, each["loc"])) for each in error.errors())
    return f"with {error.args[0]}" if isinstance(error, KeyError) and error.args else str(error)


def _users_modules(entry: ModuleType) -> list[ModuleType]:
    files = {
        module: vars(module).get("__file__") or ""
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and name.partition(".")[0] != "pipecat"
    }
    own = [module for module, file in files.items() if file.endswith(".py") and is_users_file(file)]
    return list(dict.fromkeys([entry, *own]))


def _tree_of(module: ModuleType) -> ast.AST:
    return ast.parse(Path(module.__file__ or "").read_bytes())


def _words_in(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(id=word) | ast.Attribute(attr=word) | ast.Constant(value=str(word)):
            yield word


def _factory_keys(node: ast.AST) -> Iterator[object]:
    """Of a mapping such as `create_transport` takes."""
    if isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            if isinstance(key, ast.Constant) and isinstance(value, ast.Lambda | ast.Name):
                yield key.value
