from pipecat_desk import create_worker

import audiosim


@audiosim.pipecat_agent
def build(parts):
    return audiosim.PipecatSetup(worker=create_worker(parts.transport, parts.stt, parts.llm, parts.tts))
