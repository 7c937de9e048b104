"""Lays the scenario's `endpointing` and `interruption` keys over the pipeline's VAD and turn strategies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pipecat.audio.turn.smart_turn.base_smart_turn import BaseSmartTurn
from pipecat.frames.frames import Frame, TranscriptionFrame, VADUserStartedSpeakingFrame
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.stt_service import STTService
from pipecat.turns import user_turn_strategies
from pipecat.turns.user_start import MinWordsUserTurnStartStrategy
from pipecat.turns.user_stop import (
    ExternalUserTurnStopStrategy,
    SpeechTimeoutUserTurnStopStrategy,
    TurnAnalyzerUserTurnStopStrategy,
)

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.internals import Name
from . import internals as sdk
from .realtime import model_ends_turns
from .stt import MAX_DELAY_S, UNLIKELY
from .vad import SimulatedVAD
from .versions import detects_turns, recommended_strategies, set_stop_strategies


def refuse_what_pipecat_lacks(call: Call) -> None:
    profile = call.settings["endpointing"].get("profile", "pipecat")
    if profile != "pipecat":
        raise ConfigError(
            f"endpointing.profile: {profile} is a model for the built-in agent, and a Pipecat pipeline takes "
            "turns in its own way. Remove the key."
        )
    if "false_timeout" in call.settings["interruption"]:
        raise ConfigError(
            "interruption.false_timeout: Pipecat never resumes an interrupted reply. Remove the key."
        )


def require_visible_turns(processors: Sequence[FrameProcessor]) -> None:
    """Otherwise every turn would fail as never committed, through no fault of the bot's."""
    if not any(isinstance(each, LLMUserAggregator) for each in processors):
        raise ConfigError(
            "the bot's pipeline has no LLMUserAggregator, which is where audiosim sees the caller's turns. "
            "A bot that only transcribes or plays audio has none to test."
        )
    if model_ends_turns(processors):
        return
    controllers = members(processors, sdk.TURN_CONTROLLER)
    stops = [stop for controller in controllers for stop in sdk.STRATEGIES.of(controller).stop]
    is_up_to_stt = any(isinstance(each, STTService) and detects_turns(each) for each in processors)
    if all(isinstance(stop, ExternalUserTurnStopStrategy) for stop in stops) and not is_up_to_stt:
        raise ConfigError(
            "the bot's turns are ended from outside (ExternalUserTurnStopStrategy), as by push-to-talk, and "
            "the caller only speaks: give the pipeline a stop strategy in an agent.module"
        )


def _recommended(processors: Sequence[FrameProcessor]) -> list[Any]:
    """The strategies of each STT that detects turns itself."""
    services = [each for each in processors if isinstance(each, STTService)]
    return [found for each in services if (found := recommended_strategies(each))]


class _ScriptedStop(SpeechTimeoutUserTurnStopStrategy):  # type: ignore[no-untyped-call]
    """The speech timeout, made longer once when the scenario says that the caller will go on."""

    def __init__(self, call: Call) -> None:
        sdk.SCRIPTED.check()
        super().__init__()
        self._call = call
        setattr(self, sdk.END_TURN, self._end_turn_if_finished)
        self.extra_s = 0.0
        self.expects_more = False

    async def process_frame(self, frame: Frame) -> Any:
        if isinstance(frame, VADUserStartedSpeakingFrame | TranscriptionFrame):
            self.expects_more = False
        return await super().process_frame(frame)

    async def _end_turn_if_finished(self, **options: Any) -> None:
        if self.expects_more or self._call.end_of_turn >= UNLIKELY:
            await getattr(super(), sdk.END_TURN)(**options)
            return
        self.expects_more = True
        timeout_s = sdk.SPEECH_TIMEOUT_S.of(self)
        sdk.SPEECH_TIMEOUT_S.set(self, self.extra_s)
        await sdk.RESTART_SPEECH_TIMER.of(self)()
        sdk.SPEECH_TIMEOUT_S.set(self, timeout_s)


class TurnTaking:
    def __init__(self, call: Call, processors: Sequence[FrameProcessor]) -> None:
        self._call = call
        self._endpointing = call.settings["endpointing"]
        self._interruption = call.settings["interruption"]
        self._scripted: list[_ScriptedStop] = []
        self._vads = members(processors, sdk.VAD_CONTROLLER)
        controllers = members(processors, sdk.TURN_CONTROLLER)
        # Its session takes the scenario's keys, or refuses them.
        if model_ends_turns(processors):
            return
        stated = [key for key in (*self._endpointing, *self._interruption) if key != "profile"]
        if stated and not (self._vads and controllers):
            raise ConfigError(
                f"the scenario sets {stated[0]}, but the pipeline has no user aggregator with a VAD. "
                "Give it LLMUserAggregatorParams(vad_analyzer=…), or remove the key."
            )
        if stated:
            self._adopt_recommended_strategies(processors)
        if "vad" in self._endpointing:
            for vad in self._vads:
                sdk.VAD_ANALYZER.patch(call, vad, SimulatedVAD(call, sdk.VAD_ANALYZER.of(vad).params))
        if "min_duration" in self._interruption:
            self._set_vad(start_secs=self._interruption["min_duration"])
        for controller in controllers if stated else ():
            self._override(controller)
        for strategy in (each for controller in controllers for each in sdk.STRATEGIES.of(controller).start):
            if isinstance(strategy, MinWordsUserTurnStartStrategy):
                call.note("turn_taking", minWords=sdk.MIN_WORDS.of(strategy))

    @property
    def expects_more(self) -> bool:
        return any(strategy.expects_more for strategy in self._scripted)

    def _adopt_recommended_strategies(self, processors: Sequence[FrameProcessor]) -> None:
        """An STT that detects turns sends its strategies at the start, which would undo the scenario's."""
        for recommended in _recommended(processors):
            for aggregator in (each for each in processors if isinstance(each, LLMUserAggregator)):
                if (params := sdk.AGGREGATOR_PARAMS.of(aggregator)).user_turn_strategies is None:
                    strategies = sdk.STRATEGIES.of(sdk.TURN_CONTROLLER.of(aggregator))
                    self._call.patch(strategies, "start", recommended.start)
                    self._call.patch(strategies, "stop", recommended.stop)
                    self._call.patch(params, "user_turn_strategies", strategies)

    def _override(self, controller: Any) -> None:
        strategies = sdk.STRATEGIES.of(controller)
        if (min_words := self._interruption.get("min_words")) is not None:
            others = [
                each for each in strategies.start if not isinstance(each, MinWordsUserTurnStartStrategy)
            ]
            without = others or user_turn_strategies.default_user_turn_start_strategies()
            start = [MinWordsUserTurnStartStrategy(min_words=min_words)] if min_words else without
            self._call.patch(strategies, "start", start)
        set_stop_strategies(self._call, controller, self._stop_strategies(strategies.stop))
        if delays := [
            self._endpointing[key] for key in ("min_delay", "max_delay") if key in self._endpointing
        ]:
            self._set_delays(strategies.stop)
            # The backstop must not cut a stated delay short.
            sdk.BACKSTOP_S.patch(self._call, controller, max(sdk.BACKSTOP_S.of(controller), max(delays) + 1))
        for strategy in self._scripted:
            min_delay_s = self._vad_stop_s() + sdk.SPEECH_TIMEOUT_S.of(strategy)
            strategy.extra_s = max(self._endpointing.get("max_delay", MAX_DELAY_S) - min_delay_s, 0)

    def _stop_strategies(self, own: list[Any]) -> list[Any]:
        timeouts = [each for each in own if isinstance(each, SpeechTimeoutUserTurnStopStrategy)]
        match self._endpointing.get("turn_detector"):
            case "none":
                return timeouts or [SpeechTimeoutUserTurnStopStrategy()]
            case "scripted":
                self._scripted.append(scripted := _ScriptedStop(self._call))
                if timeouts:
                    sdk.SPEECH_TIMEOUT_S.set(scripted, sdk.SPEECH_TIMEOUT_S.of(timeouts[0]))
                return [scripted]
            case "own" if own == timeouts:
                return user_turn_strategies.default_user_turn_stop_strategies()
        return own

    def _set_delays(self, strategies: list[Any]) -> None:
        """Both count from the end of speech, where Pipecat's count from the VAD's saying so."""
        timeouts = [each for each in strategies if isinstance(each, SpeechTimeoutUserTurnStopStrategy)]
        analyzers = [
            sdk.TURN_ANALYZER.of(each)
            for each in strategies
            if isinstance(each, TurnAnalyzerUserTurnStopStrategy)
        ]
        if not timeouts and not analyzers:
            raise ConfigError(
                f"endpointing: audiosim cannot set the delays of {type(strategies[0]).__name__}. "
                "Remove min_delay and max_delay, or set turn_detector to none."
            )
        if (min_delay_s := self._endpointing.get("min_delay")) is not None:
            # An analyzer is asked as soon as the VAD stops, so that is its only delay.
            if analyzers or min_delay_s < self._vad_stop_s():
                self._set_vad(stop_secs=min_delay_s)
            for strategy in timeouts:
                sdk.SPEECH_TIMEOUT_S.patch(self._call, strategy, min_delay_s - self._vad_stop_s())
        if (max_delay_s := self._endpointing.get("max_delay")) is not None:
            for analyzer in analyzers:
                if isinstance(analyzer, BaseSmartTurn):
                    stop_s = max(max_delay_s - self._vad_stop_s(), 0)
                    self._call.patch(analyzer.params, "stop_secs", stop_s)
                    sdk.SMART_TURN_STOP_MS.patch(self._call, analyzer, stop_s * 1000)

    def _vad_stop_s(self) -> float:
        stop_s: float = sdk.VAD_ANALYZER.of(self._vads[0]).params.stop_secs
        return stop_s

    def _set_vad(self, **params: float) -> None:
        for analyzer in map(sdk.VAD_ANALYZER.of, self._vads):
            sdk.VAD_PARAMS.patch(self._call, analyzer, analyzer.params.model_copy(update=params))


def members(processors: Sequence[FrameProcessor], held: Name) -> list[Any]:
    return [member for processor in processors if (member := getattr(processor, held.name, None))]
