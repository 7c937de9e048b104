/** The agent module that `audiosim init` writes in a project that uses `livekit-agents`. */
export const LIVEKIT_PYTHON_MODULE = `import audiosim  # Nothing to install: audiosim puts it on the path.
from livekit.agents import Agent, AgentSession


# Runs once for each call. Build the session as your worker does, with these models in place of yours.
@audiosim.livekit_agent
def build(parts: audiosim.LiveKitParts) -> audiosim.LiveKitSetup:
    session = AgentSession[None](
        stt=parts.stt,
        tts=parts.tts,
        llm=parts.llm,
        vad=parts.vad,
        turn_handling={"turn_detection": "vad"},
    )
    return audiosim.LiveKitSetup(
        session=session,
        # Put your own agent here.
        agent=Agent(instructions="You are a helpful assistant."),
        # What your worker does after session.start. This says the scenario's llm.greeting, if it has one.
        on_start=lambda: session.generate_reply(instructions="Greet the caller."),
    )
`;
