"""What differs between releases of pipecat-ai. Each is found by feature, and guarded in `internals`."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pipecat.frames import frames
from pipecat.observers.base_observer import FramePushed
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.llm_service import LLMService
from pipecat.services.stt_service import STTService
from pipecat.utils.time import time_now_iso8601

from .._host.call import Call
from .._host.versions import version_of
from . import internals as sdk

if TYPE_CHECKING or sdk.USER_TURN_FRAME.is_present:
    from pipecat.frames.frames import LLMContextUserTurnFrame as LLMContextUserTurnFrame
else:

    @dataclass
    class LLMContextUserTurnFrame(frames.DataFrame):
        """Says that the user aggregator has committed a turn."""

        text: str
        timestamp: str


# For `isinstance`, and empty in a release without eager ends of turn.
EAGER_CANCEL_FRAMES: tuple[Any, ...] = sdk.EAGER_CANCEL_FRAME.if_present()


def fill_gaps(call: Call) -> None:
    """Before a bot is built."""
    if not sdk.USER_TURN_FRAME.is_present:
        commit = sdk.COMMIT if sdk.COMMIT.is_present else sdk.PUSH_AGGREGATION
        commit.patch(call, LLMUserAggregator, announcing(commit.value))
    _split_sentences_offline(call)


def announcing(commit: Callable[..., Any]) -> Callable[..., Any]:
    """Has a method that commits a turn first send the frame that the trace and the LLM go by."""

    @functools.wraps(commit)
    async def announce_and_commit(aggregator: LLMUserAggregator, **options: Any) -> Any:
        if text := aggregator.aggregation_string():
            await aggregator.push_frame(LLMContextUserTurnFrame(text=text, timestamp=time_now_iso8601()))
        return await commit(aggregator, **options)

    return announce_and_commit


def _split_sentences_offline(call: Call) -> None:
    """Releases that use NLTK download its data when they need it, and with none the TTS says nothing."""
    if not sdk.NLTK_DATA.is_present:
        return
    nltk = importlib.import_module("nltk")

    try:
        nltk.data.find("tokenizers/punkt_tab/english/")
    except LookupError:
        split = nltk.tokenize.PunktSentenceTokenizer().tokenize
        for name, stand_in in ((sdk.SPLIT_SENTENCES, split), (sdk.SENTENCE_SPLITTER, lambda: split)):
            if name.is_present:
                name.patch(call, name.owner, stand_in)
        why = "its data is not downloaded: run python -m nltk.downloader punkt_tab"
        call.note("replaced", what="NLTK's sentence model", by="one that knows no abbreviations", why=why)


class FirstPushes:
    """Every processor that passes a frame on pushes it again, and an older release reports each push."""

    def __init__(self) -> None:
        self.observer_options = {"observe_every_push": False} if sdk.FIRST_PUSH.is_present else {}
        self._seen: set[int] = set()

    def has(self, data: FramePushed) -> bool:
        if self.observer_options:
            return True
        is_new = data.frame.id not in self._seen
        self._seen.add(data.frame.id)
        return is_new


class ReplyEnds:
    """In an older release, a TTS with word timings swallows the end of a reply that has no text."""

    def __init__(self, call: Call, end_reply: Callable[[], None]) -> None:
        self._call = call
        self._end_reply = end_reply
        self._has_text = False
        self._ended: set[int] = set()

    def is_news(self, end: frames.Frame) -> bool:
        is_new = end.id not in self._ended
        self._ended.add(end.id)
        return is_new

    def follow(self, frame: frames.Frame) -> None:
        def end_unless_played(_settled: object) -> None:
            if self.is_news(frame):
                self._end_reply()

        if isinstance(frame, frames.LLMFullResponseStartFrame):
            self._has_text = False
        elif isinstance(frame, frames.LLMTextFrame | frames.TTSStartedFrame):
            self._has_text = True
        elif isinstance(frame, frames.LLMFullResponseEndFrame) and not self._has_text:
            self._call.ask("settle").add_done_callback(end_unless_played)


def set_stop_strategies(call: Call, controller: Any, stop: list[Any]) -> None:
    strategies = sdk.STRATEGIES.of(controller)
    call.patch(strategies, "stop", stop)
    if sdk.STOP_STRATEGIES.is_present:
        # The controller runs a copy, which it made as it was constructed.
        sdk.STOP_STRATEGIES.patch(call, controller, sdk.STOP_STRATEGIES_OF.value(strategies))


def warn_of_unanswered_failure(call: Call, tool: str) -> None:
    """The silence that follows is the release's own, and the caller would get it in production too."""
    if not sdk.TOOL_ERROR_REPLY.is_present:
        release = f"pipecat-ai {version_of(sdk.SDK.package)}"
        text = f"{release} does not tell the LLM when {tool} raises, so llm.rules.on_error is never said"
        call.note("warning", text=text)


def is_unusable(processor: FrameProcessor | None) -> bool:
    return processor is not None and sdk.IS_USABLE.is_present and not processor.is_usable


def is_speculation(frame: frames.LLMContextFrame) -> bool:
    return sdk.SPECULATION.is_present and bool(frame.speculation)


def takes_eager_turns(call: Call) -> bool:
    if not EAGER_CANCEL_FRAMES:
        why = f"pipecat-ai {version_of(sdk.SDK.package)} has no eager end of turn"
        call.note("replaced", what="stt.eager", by="an interim transcript", why=why)
    return bool(EAGER_CANCEL_FRAMES)


def turn_markers(llm: LLMService[Any]) -> list[str]:
    """For a finished turn, then for a short and a long wait. Empty unless the bot asks for them."""
    if not sdk.FILTERS_INCOMPLETE_TURNS.is_present:
        extension = llm.get_extension(sdk.COMPLETION_EXTENSION.value)  # type: ignore[attr-defined]
        config = extension and extension.config
    elif not sdk.FILTERS_INCOMPLETE_TURNS.of(llm):
        config = None
    elif sdk.CONFIGURED_MARKER.is_present:
        config = sdk.TURN_COMPLETION_CONFIG.of(llm)
    else:
        return [each.value for each in sdk.FIXED_MARKERS]
    if not config:
        return []
    return [config.complete_marker, config.incomplete_short_marker, config.incomplete_long_marker]


def recommended_strategies(stt: STTService) -> Any:
    return stt.service_metadata_frame().user_turn_strategies if sdk.DESCRIBE_SERVICE.is_present else None


def detects_turns(stt: STTService) -> bool:
    return bool(recommended_strategies(stt)) if sdk.DESCRIBE_SERVICE.is_present else not stt.supports_ttfs


async def propose_turn_start(stt: STTService) -> None:
    if sdk.PROPOSAL_FRAME.is_present:
        await stt.broadcast_frame(frames.ProposedUserStartedSpeakingFrame)
        return
    await stt.broadcast_frame(frames.UserStartedSpeakingFrame)
    if sdk.STT_INTERRUPTS in vars(stt) and not vars(stt)[sdk.STT_INTERRUPTS]:
        return
    await stt.broadcast_interruption()  # type: ignore[no-untyped-call]


async def propose_turn_end(stt: STTService) -> None:
    has_proposals = sdk.PROPOSAL_FRAME.is_present
    await stt.broadcast_frame(
        frames.ProposedUserStoppedSpeakingFrame if has_proposals else frames.UserStoppedSpeakingFrame
    )
