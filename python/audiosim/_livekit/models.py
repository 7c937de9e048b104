"""The plugins that stand in for the agent's models, and the rules for those that it keeps."""

from __future__ import annotations

from contextlib import aclosing
from typing import Any

from livekit.agents import NOT_GIVEN, Agent, AgentSession, llm
from livekit.agents.utils import is_given

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.tools import Tools
from . import internals as sdk
from .chat import note_prompt
from .llm import LLM, mark_replies
from .realtime import is_simulated_realtime
from .stt import STT
from .tts import TTS
from .vad import VAD
from .vendors import name_of

_KINDS = ("stt", "llm", "tts")


class Models:
    def __init__(self, call: Call, tools: Tools) -> None:
        self._call = call
        self.stt = NOT_GIVEN if call.keeps_own("stt") else STT(call)
        self.llm = NOT_GIVEN if call.keeps_own("llm") else LLM(call, tools)
        self.tts = NOT_GIVEN if call.keeps_own("tts") else TTS(call)
        self.vad = VAD(call)
        self.is_script_over = False
        self._tools = tools
        # By the vendor's model's id. The model is kept too, so that its id is not used again.
        self._swapped: dict[int, tuple[object, STT | LLM | TTS]] = {}
        if call.keeps_own("llm"):
            self._overhear_llm()
        else:
            # A session warms its LLM's connection up as it is constructed, before it could be refused.
            call.patch(llm.LLM, "prewarm", lambda *_args, **_options: None)

    def swap(self, kind: str, model: Any) -> STT | LLM | TTS:
        """Makes the part that works behind a vendor's model, within what that model declares."""
        stand_in: STT | LLM | TTS
        if kind == "stt":
            stand_in = STT(self._call, like=model)
        else:
            stand_in = TTS(self._call, like=model) if kind == "tts" else LLM(self._call, self._tools)
        self._swapped[id(model)] = model, stand_in
        return stand_in

    def stand_in_of(self, model: object) -> STT | LLM | TTS | None:
        return self._swapped[id(model)][1] if id(model) in self._swapped else None

    def is_simulated_stt(self, model: object) -> bool:
        return isinstance(self.stand_in_of(model) or model, STT)

    def flush_streams(self) -> None:
        for part in (self.stt, *(stand_in for _, stand_in in self._swapped.values())):
            if isinstance(part, STT):
                part.flush_streams()

    def prepare(self, session: AgentSession[Any], agent: Agent) -> None:
        """Runs before the agent takes over, and so before any of its models is used."""
        self._check(session, agent)
        mark_replies(self._call, agent)
        if "vad" in self._call.settings["endpointing"]:
            sdk.SESSION_VAD.patch(self._call, session, self.vad)
            sdk.USING_DEFAULT_VAD.patch(self._call, session, False)
            if is_given(agent.vad):
                sdk.AGENT_VAD.patch(self._call, agent, self.vad)
        if sdk.UPDATE_AGENT.is_present:
            self._check_updates(session, agent)

    def _check_updates(self, session: AgentSession[Any], agent: Agent) -> None:
        update = agent.update_options

        def update_options(**changes: Any) -> None:
            update(**changes)
            try:
                self._check(session, agent)
            except ConfigError as error:
                self._call.fail(error)

        self._call.patch(agent, "update_options", update_options)

    def _check(self, session: AgentSession[Any], agent: Agent) -> None:
        for kind in _KINDS:
            on_agent = is_given(getattr(agent, kind))
            model = getattr(agent if on_agent else session, kind)
            holder = f"the agent {agent.id}" if on_agent else "the session"
            if is_simulated_realtime(model, is_entry=self._call.settings["isEntry"] and bool(self.llm)):
                continue
            if self._call.settings["isEntry"]:
                self._check_entrys(kind, model, holder)
            elif not self._call.keeps_own(kind) and model and not _is_simulated(model):
                part = "realtime(your_model)" if isinstance(model, llm.RealtimeModel) else kind
                raise ConfigError(
                    f"{holder} has its own {kind.upper()} ({model.label}), which could reach the cloud. "
                    f"Give it parts.{part}, or say {kind}: own in the scenario."
                )
            elif self._call.keeps_own(kind) and not model:
                raise ConfigError(
                    f"the scenario says {kind}: own, so parts.{kind} is not given, and the session has none. "
                    f"In agent.module write {kind}=parts.{kind} or your_model."
                )
            if isinstance(model, llm.RealtimeModel) and self._call.settings["clock"] == "virtual":
                raise ConfigError(
                    "a realtime model streams audio in real time. Run this scenario with --clock wall."
                )

    def _check_entrys(self, kind: str, model: Any, holder: str) -> None:
        """Every other model was swapped as it was made."""
        if isinstance(model, llm.RealtimeModel) and not self._call.keeps_own(kind):
            raise ConfigError(
                f"{holder} has a full-duplex model ({name_of(type(model))}), which audiosim cannot simulate. "
                "To call the real one, say llm: own in the scenario and run with --clock wall."
            )

    def _overhear_llm(self) -> None:
        """The scripted LLM records what it says. The agent's own has to be overheard."""
        node = Agent.default.llm_node

        async def llm_node(agent: Agent, chat_ctx: llm.ChatContext, tools: Any, model_settings: Any) -> Any:
            note_prompt(self._call, chat_ctx, tools)
            text = ""
            async with aclosing(node(agent, chat_ctx, tools, model_settings)) as chunks:
                async for chunk in chunks:
                    if isinstance(chunk, llm.ChatChunk) and chunk.delta:
                        text += chunk.delta.content or ""
                    yield chunk
            if text:
                self._call.emit("llm_text", text=text)

        self._call.patch(Agent.default, "llm_node", staticmethod(llm_node))


def _is_simulated(model: object) -> bool:
    if isinstance(model, STT | LLM | TTS):
        return True
    wrapped = next((each.of(model) for each in sdk.WRAPPED_MODELS if each.name in vars(model)), None)
    return wrapped is not None and all(
        map(_is_simulated, wrapped if isinstance(wrapped, list) else [wrapped])
    )
