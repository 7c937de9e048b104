"""Tells the branch of a pipeline that talks to the caller from one that only listens."""

from __future__ import annotations

from pipecat.processors.aggregators.llm_response_universal import LLMAssistantAggregator
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.tts_service import TTSService
from pipecat.transports.base_output import BaseOutputTransport


def is_aside(processor: FrameProcessor | None) -> bool:
    """As an evaluator is, whose replies go into a context of its own and are never spoken."""
    while processor := processor and processor.next:
        if isinstance(processor, TTSService | BaseOutputTransport):
            return False
        if isinstance(processor, LLMAssistantAggregator):
            # A branch ends in a sink that is named after its parallel pipeline.
            return processor.next is not None and "ParallelPipeline" in processor.next.name
    return False
