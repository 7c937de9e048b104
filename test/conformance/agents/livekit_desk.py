"""A LiveKit agent that prints what it is given. `options` pick what a probe needs."""

import inspect
from datetime import datetime

from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    Agent,
    AgentSession,
    function_tool,
    inference,
    llm,
    stt,
    tts,
)


class OwnSTT(stt.STT):
    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=False, interim_results=False))

    async def _recognize_impl(self, buffer, **options):
        words = stt.SpeechData(language="en", text="my own words")
        return stt.SpeechEvent(type=stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[words])


class OwnTTS(tts.TTS):
    def __init__(self):
        super().__init__(capabilities=tts.TTSCapabilities(streaming=False), sample_rate=16000, num_channels=1)

    def synthesize(self, text, *, conn_options=DEFAULT_API_CONNECT_OPTIONS):
        return Tone(tts=self, input_text=text, conn_options=conn_options)


class Tone(tts.ChunkedStream):
    async def _run(self, emitter):
        print("own voice")
        emitter.initialize(request_id="tone", sample_rate=16000, num_channels=1, mime_type="audio/pcm")
        emitter.push((b"\0\x10" * 40 + b"\0\xf0" * 40) * 100)


class Realtime(llm.RealtimeModel):
    def __init__(self):
        declared = inspect.signature(llm.RealtimeCapabilities).parameters
        has = ("message_truncation", "turn_detection", "user_transcription", "audio_output")
        super().__init__(capabilities=llm.RealtimeCapabilities(**{name: name in has for name in declared}))

    def session(self, **options):
        raise NotImplementedError

    async def aclose(self):
        pass


def own_llm(options):
    return inference.LLM("openai/gpt-4.1-mini", base_url=options["llm"], api_key="key", api_secret="s" * 32)


class Detector:
    model = provider = "own"

    async def supports_language(self, language):
        return True

    async def unlikely_threshold(self, language):
        return 0.5

    async def predict_end_of_turn(self, chat, **options):
        return 1


class Billing(Agent):
    def __init__(self):
        super().__init__(instructions="Take the payment.")

    async def on_enter(self):
        self.session.generate_reply(instructions="Ask for the card.")


class Desk(Agent):
    def __init__(self, options):
        super().__init__(instructions="Sell tickets.")
        self.options = options

    async def on_enter(self):
        print("time", datetime.now().strftime("%Y-%m-%d %H:%M"))
        if self.options.get("greets"):
            self.session.generate_reply()

    async def on_user_turn_completed(self, turn_ctx, new_message):
        if not isinstance(self.session.turn_detection, str):
            print("a model ended the turn")
        if self.options.get("classifies"):
            chat = turn_ctx.empty()
            chat.add_message(role="system", content="Judge the mood.")
            print(
                "mood",
                "".join([text async for text in self.session.llm.chat(chat_ctx=chat).to_str_iterable()]),
            )

    async def stt_node(self, audio, model_settings):
        async for event in Agent.default.stt_node(self, audio, model_settings):
            if event.alternatives:
                kind = event.type.value.replace("_transcript", "").replace("preflight", "eager")
                print(kind, f"[{event.alternatives[0].text}]", event.alternatives[0].language)
            yield event

    @function_tool
    async def reserve(self, count: int = 0) -> str:
        """Reserves tickets."""
        print("reserved", count)
        return "real"

    @function_tool
    async def to_billing(self) -> Agent:
        """Hands the call on."""
        return Billing()


def create_session(options, **models):
    handling = {
        "turn_detection": Detector() if options.get("detects") else "vad",
        "endpointing": {"min_delay": 0.5, "max_delay": 3},
        "interruption": {"resume_false_interruption": False},
        "preemptive_generation": {"enabled": False},
    }
    return AgentSession(**models, turn_handling=handling, aec_warmup_duration=None)
