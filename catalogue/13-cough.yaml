# The agent may pause for a cough, but the caller has to get the rest of the reply.
label: a cough during a reply
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
turns:
  - say: What can you help me with # LiveKit ignores interruptions for the first 3 s that it speaks
  - say: Please tell me all of that again
    expect: { reply: { complete: true } }
  - sound: cough
    start: { after: agent_speaking, by: 800ms }
