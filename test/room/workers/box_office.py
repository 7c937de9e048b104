"""A real worker with small local models. Its twin is box-office.js."""

import asyncio
import json
import os
import re

import numpy as np
from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    Agent,
    AgentServer,
    AgentSession,
    cli,
    function_tool,
    inference,
    llm,
    stt,
    tts,
)

RATE_HZ = 24_000
WORD_SAMPLES = RATE_HZ // 4
TERMS = "These are the terms " + "and there are many more of them " * 6 + "the end"


class Recogniser(stt.STT):
    """Gives the next of the userdata's transcripts for each stretch of speech that the VAD finds."""

    def __init__(self, transcripts):
        super().__init__(capabilities=stt.STTCapabilities(streaming=False, interim_results=False))
        self.transcripts = iter(transcripts)

    async def _recognize_impl(self, buffer, **_):
        heard = stt.SpeechData(language="en", text=next(self.transcripts, ""))
        return stt.SpeechEvent(type=stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[heard])


class Hum(tts.ChunkedStream):
    async def _run(self, emitter):
        n = np.arange(len(self.input_text.split()) * WORD_SAMPLES)
        pcm = 8000 * np.sin(2 * np.pi * 440 * n / RATE_HZ) * np.sin(np.pi * n / WORD_SAMPLES)
        emitter.initialize(request_id="hum", sample_rate=RATE_HZ, num_channels=1, mime_type="audio/pcm")
        emitter.push(pcm.astype("<i2").tobytes())
        emitter.flush()


class Voice(tts.TTS):
    """Hums once for each word."""

    def __init__(self):
        super().__init__(capabilities=tts.TTSCapabilities(streaming=False), sample_rate=RATE_HZ, num_channels=1)

    def synthesize(self, text, *, conn_options=DEFAULT_API_CONNECT_OPTIONS):
        return Hum(tts=self, input_text=text, conn_options=conn_options)


class Reply(llm.LLMStream):
    async def _run(self):
        last = self.chat_ctx.items[-1]
        delta = llm.ChoiceDelta(role="assistant")
        if last.type == "function_call_output":
            delta.content = "They are reserved"
        elif count := re.search(r"\d+", last.text_content):
            arguments = json.dumps({"count": int(count[0])})
            delta.tool_calls = [llm.FunctionToolCall(call_id=last.id, name="reserve", arguments=arguments)]
        else:
            delta.content = TERMS if "terms" in last.text_content else "Very well"
        self._event_ch.send_nowait(llm.ChatChunk(id=last.id, delta=delta))


class Rules(llm.LLM):
    def chat(self, *, chat_ctx, tools=None, conn_options=DEFAULT_API_CONNECT_OPTIONS, **_):
        return Reply(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)


reserved = None


def judge(simulation):
    wanted = simulation.userdata().get("wanted")
    if wanted is not None and wanted != reserved:
        simulation.fail(f"reserved {reserved}, not {wanted}")


server = AgentServer(
    host="127.0.0.1",
    port=int(os.environ["HEALTH_PORT"]),
    num_idle_processes=1,
    initialize_process_timeout=60,
    load_fnc=lambda: 0,
)


@server.rtc_session(agent_name="box-office", on_simulation_end=judge)
async def entry(job):
    userdata = job.simulation_context().userdata()
    await job.connect()
    caller = await job.wait_for_participant()
    keys = []
    job.room.on("sip_dtmf_received", lambda press: keys.append(press.digit))

    @function_tool
    async def reserve(count: int):
        """Reserves tickets."""
        global reserved
        await asyncio.sleep(0.2)
        reserved = count
        return {
            "show": userdata.get("show"),
            "metadata": job.job.metadata,
            "phone": caller.attributes.get("sip.phoneNumber"),
            "keys": "".join(keys),
            "paid": False,
        }

    session = AgentSession(
        stt=Recogniser(userdata.get("transcripts", [])),
        tts=Voice(),
        llm=Rules(),
        vad=inference.VAD(),
        aec_warmup_duration=0,
        turn_handling={"turn_detection": "vad", "interruption": {"mode": "vad"}},
    )
    await session.start(Agent(instructions="", tools=[reserve]), room=job.room, record=False)
    session.say("Box office")


if __name__ == "__main__":
    cli.run_app(server)
