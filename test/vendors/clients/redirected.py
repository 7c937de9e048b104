"""Asks for a hard-coded address with each of Python's clients, and prints what came back."""

import asyncio
import json
import multiprocessing
import os
import sys
import urllib.request

MODELS = "https://api.vendor.invalid/v1/models"


def with_urllib(url):
    return urllib.request.urlopen(url).status


async def on_a_loop():
    async with websockets.connect("wss://api.vendor.invalid/livekit/v1/tts") as socket:
        await socket.send('{"type": "session.create", "sample_rate": 16000, "encoding": "pcm_s16le"}')
        answers = {"websockets": json.loads(await socket.recv())["type"]}
    for library in (httpx, httpx2):
        async with library.AsyncClient() as client:
            answers[library.__name__] = (await client.get(MODELS)).status_code
    async with aiohttp.ClientSession() as session, session.get(MODELS) as response:
        return {**answers, "aiohttp": response.status}


def refuse_lookups(event, args):
    if event == "socket.getaddrinfo" and args[0] == "notvendor.invalid":
        raise OSError("not found")


if __name__ == "__main__":
    import aiohttp, httpx, httpx2, requests, uvloop, websockets

    sys.addaudithook(refuse_lookups)
    blocking = {library.__name__: library.get(MODELS).status_code for library in (requests, httpx, httpx2)}
    answers = {
        "asyncio": asyncio.run(on_a_loop()),
        "uvloop": uvloop.run(on_a_loop()),
        "blocking": {**blocking, "urllib": with_urllib(MODELS)},
        "own": os.environ.get("OWN"),
    }
    # As a .env file does when it is loaded with override.
    os.environ["PYTHONPATH"] = "src"
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        answers["child"] = pool.apply(with_urllib, [MODELS])
    try:
        with_urllib("https://notvendor.invalid")
    except OSError as error:
        answers["other"] = str(error.reason)
    print(json.dumps(answers))
