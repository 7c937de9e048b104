"""A sound Pipecat bot, broken in the way that userdata.fault names."""

import asyncio
import dataclasses

import spoil
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

import audiosim


class Step(FrameProcessor):
    """Passes a frame on if `take` returns true."""

    def __init__(self, take):
        super().__init__()
        self._take = take

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if await self._take(frame) is not False:
            await self.push_frame(frame, direction)


@audiosim.pipecat_agent
def build(parts):
    fault, llm = parts.userdata["fault"], parts.llm
    spoilt, turns, tasks = spoil.spoiler(fault), [], []

    def has(name):
        return fault == name and len(turns) > 1

    async def charge(params, amount: int):
        """Charges the card."""
        await params.result_callback(await spoil.charge(fault))

    async def refund(params):
        """Refunds it."""
        await params.result_callback(None)

    run_calls = llm.run_function_calls

    async def run_spoilt(calls):
        [call] = calls
        name = "charge_card" if fault == "tool_missing" else call.function_name
        made = [
            dataclasses.replace(
                call, function_name=name, arguments=each, tool_call_id=call.tool_call_id + "_" * index
            )
            for index, each in enumerate(spoil.arguments_sent(fault, call.arguments))
        ]
        await (run_calls(made) if made else llm.push_frame(frames.LLMTextFrame("That is paid.")))

    llm.run_function_calls = run_spoilt

    async def after(began_speaking):
        await asyncio.sleep(1)
        if began_speaking:
            if has("hangs_up_mid_reply"):
                await worker.cancel()
            if has("cuts_itself_off"):
                await worker.queue_frame(frames.InterruptionFrame())
        elif has("late_tool"):
            await run_calls([frames.FunctionCallFromLLM("refund", "late", {}, context)])
        elif has("hangs_up_after"):
            await worker.queue_frame(frames.EndFrame())
        elif has("fatal_error"):
            await llm.push_error("quota", force_treat_as_permanent=True)

    async def before_stt(frame):
        return not (fault == "deaf" and isinstance(frame, frames.InputAudioRawFrame))

    async def after_stt(frame):
        if isinstance(frame, frames.TranscriptionFrame):
            frame.text = spoil.heard_as(fault, frame.text)

    async def before_llm(frame):
        if not isinstance(frame, frames.LLMContextFrame):
            return True
        turns.append(frame)
        if has("hangs_up_at_once"):
            await worker.queue_frame(frames.EndFrame())
        if has("crashes"):
            raise ValueError("boom")
        if has("slow"):
            await asyncio.sleep(2.5)
        return not (has("no_answer") or has("hangs_up_at_once"))

    async def before_tts(frame):
        if isinstance(frame, frames.LLMTextFrame) and has("wrong_words"):
            frame.text = "Goodbye for now."

    async def after_tts(frame):
        if (
            isinstance(frame, frames.BotStartedSpeakingFrame | frames.BotStoppedSpeakingFrame)
            and fault
            and len(turns) > 1
        ):
            tasks.append(asyncio.create_task(after(isinstance(frame, frames.BotStartedSpeakingFrame))))
        if isinstance(frame, frames.TTSAudioRawFrame):
            frame.audio, frame.sample_rate = spoilt(frame.audio)
            return not has("text_only")

    strategies = UserTurnStrategies(
        start=[VADUserTurnStartStrategy(enable_interruptions=fault != "talks_over")] if fault else None,
        stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.05 if fault == "hasty" else 0.9)],
    )
    context = LLMContext(tools=[charge, refund])
    listening = LLMUserAggregatorParams(vad_analyzer=parts.vad, user_turn_strategies=strategies)
    user, assistant = LLMContextAggregatorPair(context, user_params=listening)
    line = parts.transport
    hearing = [line.input(), Step(before_stt), parts.stt, Step(after_stt), user]
    speaking = [Step(before_llm), llm, Step(before_tts), parts.tts, Step(after_tts), line.output(), assistant]
    worker = PipelineWorker(Pipeline(hearing + speaking))
    return audiosim.PipecatSetup(worker=worker)
