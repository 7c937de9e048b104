"""The line in the shape of the transport that a bot constructs: its parameters, events and methods."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Sequence
from typing import Any, NoReturn

from pipecat.frames.frames import BotConnectedFrame, ClientConnectedFrame, Frame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.transports.base_transport import BaseTransport, TransportParams

from .._host.call import Call
from .._host.errors import ConfigError
from . import internals as sdk
from .classes import beneath, derive, is_users_class
from .runner import ROOM_URL, Connection, Runner
from .stt import SimulatedSTT
from .transport import CLIENT, LineTransport

_SESSION = {"sessionId": CLIENT}
_CONNECTED = {"dialin": "on_dialin_connected", "dialout": "on_dialout_connected"}
_STOPPED = {"dialin": "on_dialin_stopped", "dialout": "on_dialout_stopped"}


def line_class(kind: type, call: Call, runner: Runner, on_made: Callable[[VendorTransport], None]) -> type:
    vendors = [each for each in kind.__mro__ if issubclass(each, BaseTransport) and each is not BaseTransport]
    vendor = next((each for each in vendors if not is_users_class(each)), kind)
    family = vendor.__module__.removeprefix("pipecat.transports.").partition(".")[0]
    line = {"daily": _Daily, "livekit": _LiveKit}.get(family, VendorTransport)

    def construct(transport: VendorTransport, *args: Any, **options: Any) -> None:
        line.__init__(transport, call, runner, vendor, [*args, *options.values()])
        on_made(transport)

    def construct_base(transport: BaseTransport, **options: Any) -> None:
        BaseTransport.__init__(transport, **options)

    # What only the vendor's transport can do, such as recording or subscribing to video, does nothing.
    idle = {
        name: _do_nothing if inspect.iscoroutinefunction(member) else _Inert()
        for name, member in inspect.getmembers(vendor, inspect.isfunction)
        if not name.startswith("_") and (name.startswith("capture_") or not hasattr(BaseTransport, name))
    }
    shielded = derive(vendor, (vendor,), {**idle, "__init__": construct_base})
    return beneath(kind, vendor, derive(vendor, (line, shielded), {"__init__": construct}))


async def _do_nothing(*_args: Any, **_options: Any) -> None:
    pass


class _Inert:
    """Takes any call, awaited or not."""

    def __getattr__(self, name: str) -> _Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_args: Any, **_options: Any) -> _Inert:
        return self

    def __await__(self) -> Generator[None, None, None]:
        yield from ()


class VendorTransport(LineTransport):
    """Fires only the events that the vendor's class has, so a handler for another stays as dead as it is."""

    def __init__(self, call: Call, runner: Runner, vendor: type, arguments: Sequence[Any]) -> None:
        self._call = call
        self._vendor = vendor
        given = next((each for each in arguments if isinstance(each, TransportParams)), None)
        if given and not (given.audio_in_enabled or given.audio_out_enabled):
            self.refuse("has neither audio_in_enabled nor audio_out_enabled, and a call is audio")
        call.note("replaced", what=f"transport {vendor.__name__} ({runner.kind})", by="the simulated line")
        super().__init__(call, given and self._for_the_line(given), _events_of(vendor))
        self._params = given or self.params
        self._client = _Inert()
        self.has_rtvi_client = not runner.is_media_stream
        self.on_dropped: Callable[[], None] = lambda: None
        sockets = (each for each in arguments if isinstance(each, Connection) or hasattr(each, "iter_text"))
        self.client = next(sockets, {"id": CLIENT})

    def refuse(self, why: str) -> NoReturn:
        self._call.fail(ConfigError(f"{self._vendor.__name__} {why}: build the pipeline in an agent.module"))

    def is_in(self, processors: Sequence[FrameProcessor]) -> bool:
        missing = [end for end in (self.line_in, self.line_out) if end not in processors]
        if len(missing) == 1:
            end = "input" if missing[0] is self.line_in else "output"
            self.refuse(f"has no {end}() in its pipeline, so the bot cannot converse")
        return not missing

    async def connect_caller(self) -> None:
        await super().connect_caller()
        await self.line_in.push_frame(ClientConnectedFrame())

    async def send_audio(self, frame: Frame) -> None:
        await self.line_out.queue_frame(frame)

    def _for_the_line(self, given: TransportParams) -> TransportParams:
        changes: dict[str, Any] = {
            "audio_in_channels": 1,
            "audio_out_channels": 1,
            "audio_out_end_silence_secs": 0,
            "audio_out_mixer": None,
            "video_out_enabled": False,
        }
        for key in ("audio_in_filter", "audio_out_filter"):
            if (found := getattr(given, key, None)) and not is_users_class(type(found)):
                changes[key] = None
                self._drop(f"audio filter {type(found).__name__}", "it is a vendor's model")
        if given.audio_out_mixer:
            self._drop("audio mixer", "its sound would be taken for speech")
        if tracks := ", ".join(given.audio_out_destinations):
            self._drop(f"audio tracks {tracks}", "the caller hears only the default track")
        if not getattr(given, "microphone_out_enabled", True):
            self.refuse("speaks only on custom tracks, and the caller hears the default one")
        return given.model_copy(update=changes)

    def _drop(self, what: str, why: str) -> None:
        self._call.note("replaced", what=what, by="nothing", why=why)


def _events_of(vendor: type) -> list[str]:
    """Read from its constructors, which are not run: Daily's starts a native client."""
    constructors = [inspect.unwrap(vars(each).get("__init__", object)) for each in vendor.__mro__]
    constants = [
        value for each in constructors if hasattr(each, "__code__") for value in each.__code__.co_consts
    ]
    return sorted({value for value in constants if isinstance(value, str) and value.startswith("on_")})


class _LiveKit(VendorTransport):
    participant_id = "bot"

    def get_participants(self) -> list[str]:
        return [CLIENT]

    async def connect_caller(self) -> None:
        self.participant = CLIENT
        await self.fire("on_connected")
        await self.fire("on_participant_connected", CLIENT)
        await super().connect_caller()
        await self.fire("on_audio_track_subscribed", CLIENT)

    async def disconnect_caller(self) -> None:
        await self.fire("on_participant_disconnected", CLIENT)
        await super().disconnect_caller()


class _Daily(VendorTransport):
    participant_id = "bot"
    room_url = ROOM_URL

    def __init__(self, call: Call, runner: Runner, vendor: type, arguments: Sequence[Any]) -> None:
        super().__init__(call, runner, vendor, arguments)
        self.client = self.participant
        self._has_joined = False
        self._phone_leg: str | None = None
        """`dialin` or `dialout`, for a caller on a telephone."""
        self._head: FrameProcessor = self.line_in
        if getattr(self._params, "transcription_enabled", False):
            if call.keeps_own("stt"):
                self.refuse("transcribes in Daily's cloud, which stt: own cannot keep")
            call.note("replaced", what="STT Daily's transcription", by="the simulated STT")
            self._head = Pipeline([self.line_in, SimulatedSTT(call)])

    def input(self) -> Any:
        return self._head

    def participants(self) -> dict[str, Any]:
        local = {"id": self.participant_id, "info": {"userName": "Bot", "isLocal": True}}
        return {"local": local, **({CLIENT: self.client} if self._has_joined else {})}

    def participant_counts(self) -> dict[str, int]:
        return {"present": len(self.participants()), "hidden": 0}

    async def connect_caller(self) -> None:
        await self.fire("on_call_state_updated", "joined")
        await self.line_in.push_frame(BotConnectedFrame())
        for event in ("on_joined", "on_connected"):
            await self.fire(event, {"participants": self.participants()})
        # A bot that dials out does so now.
        await self._call.ask("settle")
        awaits_dialin = sdk.HANDLERS.of(sdk.EVENT_HANDLERS.of(self)["on_dialin_ready"])
        if not self._phone_leg and (awaits_dialin or getattr(self._params, "dialin_settings", None)):
            self._phone_leg = "dialin"
            await self.fire("on_dialin_ready", "sip:audiosim@sip.invalid")
        if self._phone_leg:
            self.has_rtvi_client = False
            await self.fire(_CONNECTED[self._phone_leg], _SESSION)
        self._has_joined = True
        await super().connect_caller()
        if self._phone_leg == "dialout":
            await self.fire("on_dialout_answered", _SESSION)

    async def disconnect_caller(self) -> None:
        if self._phone_leg:
            await self.fire(_STOPPED[self._phone_leg], _SESSION)
        await super().disconnect_caller()

    async def press_key(self, digit: str) -> None:
        await self.fire("on_dtmf_event", {**_SESSION, "tone": digit})
        await super().press_key(digit)

    async def start_dialout(self, settings: Any = None) -> tuple[str, None]:
        if self._has_joined:
            self._drop("a second dial-out", "nobody answers it")
            return "unanswered", None
        self._phone_leg = "dialout"
        return CLIENT, None

    async def stop_dialout(self, participant_id: str) -> None:
        if participant_id == CLIENT:
            self.on_dropped()

    async def sip_call_transfer(self, settings: Any) -> None:
        self._drop("SIP transfer", "it ends the call")
        self.on_dropped()

    sip_refer = sip_call_transfer

    async def start_recording(self, *_args: Any, **_options: Any) -> tuple[str, None]:
        self._drop("Daily's recording", "it runs in Daily's cloud")
        return "audiosim", None
