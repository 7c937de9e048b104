"""Says a line to a realtime API with its vendor's SDK, and holds every answer to the SDK's own types."""

import asyncio
import base64
import json
import sys
from pathlib import Path

api, port, path = sys.argv[1:]
audio = Path(path).read_bytes()
RESULT = {"reference": "A7"}


async def openai():
    from openai import AsyncOpenAI
    from openai.types.realtime import RealtimeServerEvent
    from pydantic import TypeAdapter

    known, seen = TypeAdapter(RealtimeServerEvent), []
    client = AsyncOpenAI(api_key="none", websocket_base_url=f"ws://127.0.0.1:{port}/v1")
    async with client.realtime.connect(model="gpt-realtime") as connection:

        async def until(kind):
            while True:
                # The SDK's own `recv` builds its types without checking them.
                seen.append(event := known.validate_json(await connection.recv_bytes(), strict=True))
                if event.type == kind:
                    return event

        tools = [{"type": "function", "name": "reserve"}]
        hearing = {"input": {"transcription": {"model": "whisper-1"}}}
        await connection.session.update(session={"type": "realtime", "tools": tools, "audio": hearing})
        await connection.input_audio_buffer.append(audio=base64.b64encode(audio).decode())
        call = (await until("response.done")).response.output[0]
        output = {"type": "function_call_output", "call_id": call.call_id, "output": json.dumps(RESULT)}
        await connection.conversation.item.create(item=output)
        await connection.response.create()
        reply = (await until("response.done")).response.output[0]
        for audio_end_ms in (60_000, 100):
            await connection.conversation.item.truncate(
                item_id=reply.id, content_index=0, audio_end_ms=audio_end_ms
            )
        await connection.conversation.item.retrieve(item_id=reply.id)
        await connection.conversation.item.delete(item_id=reply.id)
        await connection.input_audio_buffer.clear()
        await connection.response.create(response={"output_modalities": ["text"]})
        await until("response.done")
        await connection.response.create()
        await connection.response.cancel()
        await until("response.done")
    of = lambda kind: [event for event in seen if event.type == kind]
    return {
        "heard": of("conversation.item.input_audio_transcription.completed")[0].transcript,
        "arguments": json.loads(call.arguments),
        "said": reply.content[0].transcript,
        "bytes": sum(len(base64.b64decode(event.delta)) for event in of("response.output_audio.delta")),
        "kinds": sorted({event.type for event in seen}),
    }


async def gemini():
    from google import genai
    from google.genai import types

    config = {
        "tools": [{"function_declarations": [{"name": "reserve"}]}],
        "input_audio_transcription": {},
        "output_audio_transcription": {},
    }
    seen = {"heard": "", "said": "", "bytes": 0}
    async with genai.Client(api_key="none").aio.live.connect(model="gemini-live", config=config) as session:
        await session.send_realtime_input(audio=types.Blob(data=audio, mime_type="audio/pcm;rate=24000"))
        while True:
            # The SDK's own `receive` drops the fields that its types forbid.
            message = types.LiveServerMessage.model_validate_json(await session._ws.recv())
            content = message.server_content or types.LiveServerContent()
            for call in message.tool_call.function_calls if message.tool_call else ():
                seen["arguments"] = call.args
                await session.send_tool_response(
                    function_responses={"id": call.id, "name": call.name, "response": RESULT}
                )
            seen["heard"] += content.input_transcription.text if content.input_transcription else ""
            seen["said"] += content.output_transcription.text if content.output_transcription else ""
            seen["bytes"] += len(message.data or b"")
            if content.turn_complete:
                return seen


print(json.dumps(asyncio.run({"openai": openai, "gemini": gemini}[api]())))
