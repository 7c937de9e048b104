"""Lays the scenario's `endpointing` and `interruption` keys over the session's and each agent's settings."""

from __future__ import annotations

from typing import Any, cast

from livekit.agents import NOT_GIVEN, Agent, AgentSession, llm
from livekit.agents.utils import is_given

from .._host.call import Call
from .._host.errors import ConfigError, InfraError
from . import internals as sdk
from .vendors import CLOUD_ONLY, name_of
from .versions import AUDIO_DETECTORS, local_detector

WITHOUT_DETECTOR = "set endpointing.turn_detector to none or scripted"
# Marks a detector of the plugin's whose model has not been downloaded.
LACKS_MODEL = "audiosim_lacks_model"
# The SDK's local detector refuses a VAD that reports silence sooner.
_LEAST_SILENCE_S = 0.25


def refuse_other_profiles(call: Call) -> None:
    profile = call.settings["endpointing"].get("profile", "livekit")
    if profile != "livekit":
        raise ConfigError(
            f"endpointing.profile: {profile} is a model for the built-in agent, and a LiveKit session takes "
            "turns in its own way. Remove the key."
        )


def detector_cannot_run(error: BaseException) -> InfraError:
    why = str(error).partition("\n")[0]
    return InfraError(f"the session's turn detector cannot run ({why}). Repair it, or {WITHOUT_DETECTOR}.")


class _ScriptedDetector:
    model = "scripted"
    provider = "audiosim"

    def __init__(self, call: Call) -> None:
        self._call = call

    async def supports_language(self, _language: object) -> bool:
        return True

    async def unlikely_threshold(self, _language: object) -> float:
        return 0.5

    async def predict_end_of_turn(self, _chat: object, *, timeout: float | None = None) -> float:
        return self._call.end_of_turn


class TurnTaking:
    def __init__(self, call: Call, session: AgentSession[Any]) -> None:
        self._call = call
        self._session = session
        endpointing, interruption = call.settings["endpointing"], dict(call.settings["interruption"])
        self._delays = cast(Any, {key: value for key, value in endpointing.items() if key.endswith("_delay")})
        is_stated = not sdk.IS_DETECTION_STATED.is_present or sdk.IS_DETECTION_STATED.of(session)
        self._own_detection = session.turn_detection if is_stated else None
        self._has_own_mode = bool(session.interruption_detection)
        replacement = self._replacement(session.turn_detection)
        if getattr(session.turn_detection, LACKS_MODEL, False):
            # Its stand-in would bring shorter default delays.
            session.update_options(endpointing_opts=session.options.endpointing)
        session.update_options(endpointing_opts=self._delays, turn_detection=replacement)
        self._keep_delays()
        if "false_timeout" in interruption:
            timeout_s = interruption.pop("false_timeout")
            interruption.update(false_interruption_timeout=timeout_s, resume_false_interruption=True)
        # The SDK reads these from the session alone.
        session.options.interruption.update(interruption)  # type: ignore[typeddict-item]
        call.note("turn_taking", minWords=session.options.interruption["min_words"])
        if session.interruption_detection == "adaptive":
            self._note_adaptive()
        sdk.INTERRUPTION_DETECTION.patch(call, session, "vad")

    def prepare(self, agent: Agent) -> None:
        """Runs before the agent takes over."""
        if agent.interruption_detection == "adaptive":
            self._note_adaptive()
            sdk.AGENT_INTERRUPTION_DETECTION.patch(self._call, agent, "vad")
        if self._leaves_turns_to_model(agent):
            # The SDK would take the settings that were laid over the session's as a wish to end turns itself.
            return sdk.AGENT_TURN_DETECTION.patch(self._call, agent, "realtime_llm")
        handling = sdk.AGENT_TURN_HANDLING.of(agent)
        if own := handling.get("endpointing"):
            handling = {**handling, "endpointing": {**own, **self._delays}}
            sdk.AGENT_TURN_HANDLING.patch(self._call, agent, handling)
        if is_given(agent.turn_detection) and (replacement := self._replacement(agent.turn_detection)):
            sdk.AGENT_TURN_DETECTION.patch(self._call, agent, replacement)
        detection = agent.turn_detection if is_given(agent.turn_detection) else self._session.turn_detection
        if _runs_in_cloud(detection):
            raise ConfigError(
                f"the turn detector {detection.model} runs in LiveKit Cloud. "  # type: ignore[union-attr]
                f"Set endpointing.turn_detector: own for the SDK's local model, or {WITHOUT_DETECTOR}."
            )

    def _leaves_turns_to_model(self, agent: Agent) -> bool:
        model = agent.llm if is_given(agent.llm) else self._session.llm
        if not isinstance(model, llm.RealtimeModel) or not model.capabilities.turn_detection:
            return False
        own = agent.turn_detection if is_given(agent.turn_detection) else self._own_detection
        if own == "realtime_llm" or not getattr(model.capabilities, "can_disable_turn_detection", False):
            return True
        has_vad = (agent.vad if is_given(agent.vad) else self._session.vad) is not None
        has_mode = self._has_own_mode or bool(agent.interruption_detection)
        return own != "manual" and not (
            has_vad and (has_mode or own == "vad" or isinstance(own, AUDIO_DETECTORS))
        )

    def _note_adaptive(self) -> None:
        if self._call.settings["isEntry"]:
            self._call.note(
                "replaced", what="adaptive interruption", by="interruption by VAD", why=CLOUD_ONLY
            )
        else:
            self._call.log(
                "adaptive interruption runs in LiveKit Cloud, so this call interrupts by VAD instead"
            )

    def _keep_delays(self) -> None:
        """A stated delay also wins over one that the agent sets in the middle of the call."""
        update = self._session.update_options

        def update_options(**options: Any) -> None:
            if options.get("endpointing_opts"):
                options["endpointing_opts"] = {**options["endpointing_opts"], **self._delays}
            if stand_in := self._stand_in(options.get("turn_detection")):
                options["turn_detection"] = stand_in
            for key, delay_s in self._delays.items():
                if (deprecated := key.replace("_", "_endpointing_")) in options:
                    options[deprecated] = delay_s
            update(**options)

        self._call.patch(self._session, "update_options", update_options)

    def _replacement(self, current: object) -> Any:
        match self._call.settings["endpointing"].get("turn_detector"):
            case "none":
                return "vad"
            case "scripted":
                return _ScriptedDetector(self._call)
            case "own" if current is None or isinstance(current, str) or _runs_in_cloud(current):
                return local_detector()
        return self._stand_in(current)

    def _stand_in(self, detector: Any) -> Any:
        """For an entry's detector that cannot run here."""
        if getattr(detector, LACKS_MODEL, False):
            name, why = name_of(type(detector)), "its model is not downloaded: run the agent's download-files"
        elif self._call.settings["isEntry"] and _runs_in_cloud(detector):
            name, why = detector.model, CLOUD_ONLY
        else:
            return NOT_GIVEN
        vad = self._session.vad
        silence_s = getattr(vad, "min_silence_duration", _LEAST_SILENCE_S)
        can_run = AUDIO_DETECTORS and vad and silence_s >= _LEAST_SILENCE_S
        by = "LiveKit's local v1-mini" if can_run else "the scripted detector"
        self._call.note("replaced", what=f"turn detector {name}", by=by, why=why)
        return local_detector() if can_run else _ScriptedDetector(self._call)


def _runs_in_cloud(detection: Any) -> bool:
    return isinstance(detection, AUDIO_DETECTORS) and not detection.model.endswith("-mini")
