"""Times voicebench on a ten-turn call against its own mock, as calls.js times audiosim: peer.py SECONDS"""

import asyncio
import json
import resource
import sys
import time

from voicebench.bench import run_benchmark
from voicebench.scenario import parse_scenario

SPEECH_MS = [1800, 1200, 1400, 1400, 2600, 1300, 1500, 1000, 900, 1100]
INTERRUPTING = {2, 6}
TEXT = "I need fifteen tickets for next Tuesday"


def turn(index: int, speech_ms: int) -> dict[str, object]:
    audio = {"synth": "speech", "duration_ms": speech_ms, "seed": index}
    line: dict[str, object] = {"id": f"t{index}", "audio": audio, "text": TEXT}
    if index in INTERRUPTING:
        return {**line, "start": {"after": "agent_speech_start", "delay_ms": 900}, "expect": "stop"}
    return {**line, "start": {"after": "agent_speech_end", "delay_ms": 400}} if index else line


MOCK = {
    "endpoint_silence_ms": 500,
    "response_delay_ms": 300,
    "response_ms": 2500,
    "barge_in_min_ms": 250,
    "interrupt_reaction_ms": 120,
    "transcripts": [TEXT] * len(SPEECH_MS),
}
SCENARIO = parse_scenario(
    {
        "name": "ten-turns",
        "sample_rate": 16000,
        "frame_ms": 20,
        "adapter": {"type": "mock", "options": MOCK},
        "turns": [turn(index, speech_ms) for index, speech_ms in enumerate(SPEECH_MS)],
    }
)


async def times_real_time(budget_s: float) -> float:
    start = time.process_time()
    simulated_s = 0.0
    while time.process_time() - start < budget_s:
        simulated_s += (await run_benchmark(SCENARIO)).records[0].duration
    return simulated_s / (time.process_time() - start)


asyncio.run(times_real_time(float(sys.argv[1]) / 2))
speed = asyncio.run(times_real_time(float(sys.argv[1])))
peak_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps({"timesRealTime": round(speed), "peakMb": round(peak_kb / 1024)}))
