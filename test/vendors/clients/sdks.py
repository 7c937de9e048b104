"""Calls each stand-in with its vendor's SDK at the SDK's own address, and prints what came back.

The SDKs build their messages unchecked, so each is validated here against the SDK's type.
Its argument is a folder. It holds the caller's line, and gets the audio of each voice as 16 kHz PCM.
"""

import asyncio
import base64
import json
import sys
from pathlib import Path

import aiohttp
import anthropic
import cartesia
import deepgram
import elevenlabs
import openai
import pydantic
import websockets
from cartesia.types import TTSSSEEvent, WebsocketResponse
from deepgram.listen.v1.socket_client import V1SocketClientResponse as ListenMessage
from deepgram.listen.v2 import types as flux_types
from deepgram.speak.v1 import types as speak_types
from deepgram.speak.v2 import types as flux_speak_types
from google import genai
from livekit import rtc
from livekit.plugins import cartesia as livekit_cartesia, elevenlabs as livekit_elevenlabs
from openai.types import CreateEmbeddingResponse, ModerationCreateResponse
from openai.types.chat import ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent

FOLDER = Path(sys.argv[1])
TEXT = "Your code is ready."
ASKED = "fifty tickets"
RESULT = {"code": "A7"}
SCHEMA = {"type": "object", "properties": {"count": {"type": "integer"}}}
adapters = {}


def checked(kind, message):
    if isinstance(message, pydantic.BaseModel):
        message = message.model_dump(by_alias=True, exclude_unset=True, warnings=False)
    if id(kind) not in adapters:
        adapters[id(kind)] = pydantic.TypeAdapter(kind)
    return adapters[id(kind)].validate_python(message)


def save(name, chunks):
    (FOLDER / f"{name}.pcm").write_bytes(b"".join(chunks))


def openai_chat():
    def ask(messages):
        tools = [{"type": "function", "function": {"name": "reserve", "parameters": SCHEMA}}]
        stream = openai.chat.completions.create(model="m", messages=messages, tools=tools, stream=True)
        return [checked(ChatCompletionChunk, chunk).choices[0].delta for chunk in stream]

    user = {"role": "user", "content": ASKED}
    [call] = [call for delta in ask([user]) for call in delta.tool_calls or []]
    result = {"role": "tool", "tool_call_id": call.id, "content": json.dumps(RESULT)}
    reply = ask([user, {"role": "assistant", "tool_calls": [call.model_dump()]}, result])
    return [json.loads(call.function.arguments), "".join(delta.content or "" for delta in reply)]


def over_responses(ask):
    tools = [{"type": "function", "name": "reserve", "parameters": SCHEMA}]
    first = ask(model="m", tools=tools, input=ASKED)
    [call] = first.output
    result = {"type": "function_call_output", "call_id": call.call_id, "output": json.dumps(RESULT)}
    reply = ask(model="m", tools=tools, input=[result], previous_response_id=first.id)
    return [json.loads(call.arguments), reply.output_text]


def completed(events):
    return next(e.response for e in events if checked(ResponseStreamEvent, e).type == "response.completed")


def openai_responses():
    return over_responses(lambda **asked: checked(Response, openai.responses.create(**asked)))


def openai_responses_streamed():
    return over_responses(lambda **asked: completed(openai.responses.create(**asked, stream=True)))


def openai_responses_socket():
    with openai.OpenAI().responses.connect() as socket:
        return over_responses(lambda **asked: socket.response.create(**asked) or completed(socket))


def anthropic_messages():
    create = anthropic.Anthropic().messages.create
    settings = {"model": "m", "max_tokens": 99, "tools": [{"name": "reserve", "input_schema": SCHEMA}]}
    user = {"role": "user", "content": ASKED}
    [call] = checked(anthropic.types.Message, create(messages=[user], **settings)).content
    result = {"type": "tool_result", "tool_use_id": call.id, "content": json.dumps(RESULT)}
    chat = [user, {"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]
    first, second = (
        [checked(anthropic.types.RawMessageStreamEvent, e) for e in create(messages=each, stream=True, **settings)]
        for each in ([user], chat)
    )
    deltas = lambda events: [e.delta for e in events if e.type == "content_block_delta"]
    return [json.loads(deltas(first)[0].partial_json), "".join(delta.text for delta in deltas(second))]


def gemini_generate():
    """This SDK validates what it receives."""
    declaration = {"name": "reserve", "parameters_json_schema": SCHEMA}
    settings = {"model": "m", "config": {"tools": [{"function_declarations": [declaration]}]}}
    with genai.Client() as client:
        first = client.models.generate_content(contents=ASKED, **settings)
        result = genai.types.Part.from_function_response(name="reserve", response=RESULT)
        chat = [ASKED, first.candidates[0].content, genai.types.UserContent(result)]
        reply = "".join(chunk.text or "" for chunk in client.models.generate_content_stream(contents=chat, **settings))
    return [first.function_calls[0].args, reply]


def openai_lookups():
    texts = ["opening hours", "what are your opening hours", "parking"]
    answer = checked(CreateEmbeddingResponse, openai.embeddings.create(model="m", input=texts))
    hours, *others = (each.embedding for each in answer.data)
    verdict = checked(ModerationCreateResponse, openai.moderations.create(input="Hello")).results[0]
    return [len(hours), *(round(sum(a * b for a, b in zip(hours, each)), 2) for each in others), verdict.flagged]


def cartesia_tts():
    client = cartesia.Cartesia(api_key="none")
    raw = {"container": "raw", "encoding": "pcm_s16le", "sample_rate": 16000}
    asked = {"model_id": "sonic-3", "voice": {"mode": "id", "id": "v"}, "output_format": raw, "transcript": TEXT}
    save("cartesia bytes", [client.tts.generate(**asked).read()])
    events = [checked(TTSSSEEvent, event) for event in client.tts.generate_sse(**asked, add_timestamps=True)]
    save("cartesia events", (event.audio for event in events if event.type == "chunk"))
    with client.tts.websocket_connect() as socket:
        socket.send({**asked, "context_id": "c", "add_timestamps": True, "flush": True})
        events = [checked(WebsocketResponse, json.loads(socket.recv_bytes()))]
        while not events[-1].done:
            events.append(checked(WebsocketResponse, json.loads(socket.recv_bytes())))
    save("cartesia socket", (event.audio for event in events if event.type == "chunk"))
    return " ".join(events[0].word_timestamps.words)


async def elevenlabs_tts():
    speech = elevenlabs.ElevenLabs(api_key="none").text_to_speech
    asked = {"voice_id": "v", "output_format": "pcm_16000"}
    save("elevenlabs convert", speech.convert(text=TEXT, **asked))
    save("elevenlabs socket", speech.convert_realtime(text=iter([TEXT]), voice_settings=None, **asked))
    kind = elevenlabs.StreamingAudioChunkWithTimestampsResponse
    chunks = [checked(kind, chunk) for chunk in speech.stream_with_timestamps(text=TEXT, **asked)]
    save("elevenlabs timestamps", (base64.b64decode(chunk.audio_base_64) for chunk in chunks))
    # The SDK has types for this socket, and no client.
    async with websockets.connect("wss://api.elevenlabs.io/v1/text-to-speech/v/multi-stream-input") as socket:
        await socket.send(json.dumps({"context_id": "c", "text": TEXT, "close_socket": True}))
        first, *_, last = [json.loads(message) async for message in socket]
    assert checked(elevenlabs.FinalOutputMulti, last).context_id == "c"
    assert checked(elevenlabs.AudioOutputMulti, first).alignment.chars == chunks[0].alignment.characters
    return "".join(chunks[0].alignment.characters).strip()


def deepgram_speak():
    speak = deepgram.DeepgramClient().speak.v1
    asked = {"model": "aura-2-thalia-en", "encoding": "linear16", "sample_rate": 16000}
    save("deepgram request", speak.audio.generate(text=TEXT, container="none", **asked))
    with speak.connect(**asked) as socket:
        socket.send_text(speak_types.SpeakV1Text(text=TEXT))
        socket.send_flush(speak_types.SpeakV1Flush(type="Flush"))
        socket.send_close(speak_types.SpeakV1Close(type="Close"))
        first, *audio, last = socket
    save("deepgram socket", audio)
    return [checked(speak_types.SpeakV1Metadata, first).type, checked(speak_types.SpeakV1Flushed, last).type]


def deepgram_flux_speak():
    with deepgram.DeepgramClient().speak.v2.connect(model="flux-alexis-en", encoding="linear16", sample_rate=16000) as socket:
        socket.send_speak(flux_speak_types.SpeakV2Speak(text=TEXT))
        socket.send_flush()
        socket.send_close()
        messages = list(socket)
    save("deepgram flux", (message for message in messages if isinstance(message, bytes)))
    others = (message for message in messages if not isinstance(message, bytes))
    return [checked(getattr(flux_speak_types, f"SpeakV2{each.type}"), each).type for each in others]


def deepgram_listen():
    listen = deepgram.DeepgramClient().listen
    audio = {"encoding": "linear16", "sample_rate": 16000}
    with listen.v1.connect(model="nova-3", **audio) as nova, listen.v2.connect(model="flux-general-en", **audio) as flux:
        checked(flux_types.ListenV2Connected, flux.recv())
        for socket in (nova, flux):
            socket.send_media((FOLDER / "line.raw").read_bytes())
        final = checked(ListenMessage, nova.recv())
        turns = (checked(flux_types.ListenV2TurnInfo, message) for message in flux)
        turn = next(turn for turn in turns if turn.event == "EndOfTurn")
    return [final.channel.alternatives[0].transcript, turn.transcript]


async def livekit_plugins():
    """With their default formats. ElevenLabs' is MP3."""
    async with aiohttp.ClientSession() as session:
        for plugin in (livekit_cartesia, livekit_elevenlabs):
            voice = plugin.TTS(http_session=session)
            resampler = rtc.AudioResampler(voice.sample_rate, 16000)
            async with voice.stream() as stream:
                stream.push_text(TEXT)
                stream.end_input()
                frames = [frame async for audio in stream for frame in resampler.push(audio.frame)]
            save(plugin.__name__, (bytes(frame.data) for frame in frames + resampler.flush()))
            await voice.aclose()


checks = [openai_chat, openai_responses, openai_responses_streamed, openai_responses_socket, anthropic_messages]
checks += [gemini_generate, openai_lookups, cartesia_tts, deepgram_speak, deepgram_flux_speak, deepgram_listen]
answers = {check.__name__: check() for check in checks}
answers["elevenlabs_tts"] = asyncio.run(elevenlabs_tts())
asyncio.run(livekit_plugins())
print(json.dumps(answers))
