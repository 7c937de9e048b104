"""Follows the call from agent to agent. A loop of handoffs takes no time, so it has to be cut here."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from livekit.agents import Agent, AgentSession, ConversationItemAddedEvent

from .._host.call import Call
from .._host.errors import AudiosimError
from . import internals as sdk

# With no `max_handoffs`, this many with no word from the caller is a loop.
_LOOP = 100


class Handoffs:
    def __init__(
        self,
        call: Call,
        session: AgentSession[Any],
        prepare: Callable[[Agent], None],
        attach: Callable[[Any], None],
    ) -> None:
        """`prepare` gets an agent that is about to take over, and `attach` its activity, yet to start."""
        self._call = call
        self._session = session
        self._prepare = prepare
        self._attach = attach
        self._prepared: list[Agent] = []
        self._attached: list[Any] = []
        self._count = self._since_caller_spoke = 0
        self._halted = False
        self._update_activity = sdk.UPDATE_ACTIVITY.of(session)
        sdk.UPDATE_ACTIVITY.patch(call, session, self._hand_over)
        session.on("user_input_transcribed", self._on_caller)
        session.on("conversation_item_added", self._on_item)

    async def _hand_over(self, agent: Agent, **options: Any) -> None:
        is_known = agent in self._prepared
        # A task that is cancelled at the end still has to return to the agent that started it.
        if self._halted and not (sdk.CLOSING.of(self._session) and is_known):
            return
        if not is_known:
            self._prepared.append(agent)
            self._guarded(self._prepare, agent)
        await self._update_activity(agent, **options)

    def _on_caller(self, _event: object) -> None:
        self._since_caller_spoke = 0

    def _on_item(self, event: ConversationItemAddedEvent) -> None:
        item, activity = event.item, sdk.ACTIVITY.of(self._session)
        if item.type != "agent_handoff":
            return
        self._call.note("step", name=item.new_agent_id)
        if activity and activity not in self._attached:
            self._attached.append(activity)
            self._guarded(self._attach, activity)
        if item.old_agent_id is not None and not sdk.CLOSING.of(self._session):
            self._count_handoff(item.old_agent_id, item.new_agent_id)

    def _count_handoff(self, old: str, new: str) -> None:
        self._call.emit("agent_handoff", from_agent=old, to_agent=new)
        self._count += 1
        self._since_caller_spoke += 1
        limit = self._call.settings.get("maxHandoffs")
        if limit is not None and self._count > limit:
            self._halted = True
            self._call.hang_up()
        elif limit is None and self._since_caller_spoke >= _LOOP:
            self._call.fail(
                AudiosimError(
                    f"the agents handed the call on {_LOOP} times with no word from the caller, "
                    f"last from {old} to {new}. Set max_handoffs to grade this as a check."
                )
            )

    def _guarded(self, step: Callable[[Any], None], subject: Any) -> None:
        try:
            step(subject)
        except Exception as error:
            self._call.fail(error)
