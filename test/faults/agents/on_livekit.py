"""A sound LiveKit agent, broken in the way that userdata.fault names."""

import asyncio
import json

import spoil
from livekit import rtc
from livekit.agents import Agent, AgentSession, StopResponse, function_tool, llm

import audiosim


class Shop(Agent):
    def __init__(self, fault):
        super().__init__(instructions="Sell tickets.")
        self.fault, self.turns, self.spoil = fault, 0, spoil.spoiler(fault)

    def has(self, fault):
        return self.fault == fault and self.turns > 1

    @function_tool
    async def charge(self, amount: int):
        """Charges the card."""
        return await spoil.charge(self.fault)

    @function_tool
    async def refund(self):
        """Refunds it."""

    async def on_user_turn_completed(self, turn_ctx, new_message):
        self.turns += 1
        if self.has("hangs_up_at_once"):
            self.session.shutdown()
        if self.has("no_answer") or self.has("hangs_up_at_once"):
            raise StopResponse
        if self.has("crashes"):
            raise ValueError("boom")
        if self.has("slow"):
            await asyncio.sleep(2.5)

    async def stt_node(self, audio, model_settings):
        async def passed():
            async for frame in audio:
                if self.fault != "deaf":
                    yield frame

        async for event in Agent.default.stt_node(self, passed(), model_settings):
            for each in event.alternatives:
                each.text = spoil.heard_as(self.fault, each.text)
            yield event

    async def llm_node(self, chat_ctx, tools, model_settings):
        async for chunk in Agent.default.llm_node(self, chat_ctx, tools, model_settings):
            if not (chunk.delta and chunk.delta.tool_calls):
                yield "Goodbye for now." if self.has("wrong_words") else chunk
                continue
            [call] = chunk.delta.tool_calls
            name = "charge_card" if self.fault == "tool_missing" else call.name
            chunk.delta.tool_calls = [
                llm.FunctionToolCall(
                    name=name, arguments=json.dumps(each), call_id=call.call_id + "_" * index
                )
                for index, each in enumerate(spoil.arguments_sent(self.fault, json.loads(call.arguments)))
            ]
            yield chunk if chunk.delta.tool_calls else "That is paid."

    async def tts_node(self, text, model_settings):
        frames = Agent.default.tts_node(self, text, model_settings)
        if not self.fault:
            async for frame in frames:
                yield frame
            return
        whole = b"".join([bytes(frame.data) async for frame in frames])
        audio, rate_hz = self.spoil(whole) if whole else (whole, 0)
        if audio and not self.has("text_only"):
            yield rtc.AudioFrame(audio, rate_hz, 1, len(audio) // 2)

    async def after(self, began_speaking):
        await asyncio.sleep(1)
        if began_speaking:
            if self.has("hangs_up_mid_reply"):
                self.session.shutdown(drain=False)
            if self.has("cuts_itself_off"):
                self.session.interrupt()
        elif self.has("late_tool") and self.turns == 2:
            self.turns += 1
            self.session.generate_reply(user_input="refund")
        elif self.has("hangs_up_after"):
            self.session.shutdown()
        elif self.has("fatal_error"):
            error = llm.LLMError(timestamp=0, label="llm", error=RuntimeError("quota"), recoverable=False)
            self.session.llm.emit("error", error)


@audiosim.livekit_agent
def build(parts):
    fault = parts.userdata["fault"]
    agent, tasks = Shop(fault), []
    session = AgentSession(
        stt=parts.stt,
        tts=parts.tts,
        llm=parts.llm,
        vad=parts.vad,
        aec_warmup_duration=0,
        turn_handling={
            "turn_detection": "vad",
            "endpointing": {"min_delay": 0.1 if fault == "hasty" else 0.9},
            "interruption": {"enabled": fault != "talks_over"},
            "preemptive_generation": {"enabled": not fault},
        },
    )

    @session.on("agent_state_changed")
    def on_state(event):
        if fault and agent.turns > 1 and "speaking" in (event.old_state, event.new_state):
            tasks.append(asyncio.create_task(agent.after(event.new_state == "speaking")))

    return audiosim.LiveKitSetup(session=session, agent=agent)
