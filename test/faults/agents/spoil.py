"""What the broken agents do to their audio and their tool calls, as in spoil.ts."""

import asyncio

import numpy as np

RATES_HZ = {"labelled_24k": 24000, "labelled_48k": 48000, "labelled_8k": 8000}


def _noise(count):
    return np.random.default_rng(1).integers(-4095, 4095, count)


def _spoilt(fault, pcm, earlier):
    size, place = len(pcm), np.arange(len(pcm))
    share = place / size
    return {
        "white_noise": _noise(size),
        "swapped_bytes": pcm.byteswap(),
        "floats_as_integers": (pcm / 32767.7).astype(np.float32).view(np.int16),
        "reversed": pcm[::-1],
        "tone": 6000 * np.sin(place / 6),
        "earlier_reply": earlier,
        "stereo_as_mono": np.repeat(pcm, 2),
        "silence": pcm * 0,
        "too_quiet": pcm / 2000,
        "no_start": pcm[share >= 0.4],
        "no_middle": np.where((share > 0.3) & (share < 0.6), 0, pcm),
        "no_end": pcm[share < 0.6],
        "noise_in_middle": np.where((share > 0.3) & (share < 0.7), _noise(size), pcm),
        "choppy": np.where(place % 3200 < 640, pcm, 0),
        "long_gap": np.insert(pcm, size // 2, np.zeros(32000)),
        "endless": np.tile(pcm, 5),
    }.get(fault, pcm)


def spoiler(fault):
    earlier = []

    def spoil(audio):
        pcm = np.frombuffer(audio, np.int16)
        earlier.append(pcm)
        if len(earlier) == 1:
            return audio, 16000
        return _spoilt(fault, pcm, earlier[0]).astype(np.int16).tobytes(), RATES_HZ.get(fault, 16000)

    return spoil


def arguments_sent(fault, arguments):
    return {
        "tool_twice": [arguments, arguments],
        "tool_skipped": [],
        "tool_bad_arguments": [{"sum": "all of it"}],
        "tool_wrong_amount": [{"amount": 50}],
    }.get(fault, [arguments])


def heard_as(fault, text):
    return text.replace("fifteen ", "") if fault == "drops_a_word" else text


async def charge(fault):
    if fault == "tool_crashes":
        raise TypeError("db is None")
    if fault == "tool_hangs":
        await asyncio.Event().wait()
    if fault == "tool_cancelled":
        raise asyncio.CancelledError
    return {"paid": fault != "tool_wrong_result"}
