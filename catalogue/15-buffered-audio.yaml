# Audio that has left the agent plays on. What counts is when the caller stops hearing it.
label: buffered audio after an interruption
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
channel:
  outbound: { playout_buffer: 300ms }
turns:
  - say: What can you help me with # LiveKit ignores interruptions for the first 3 s that it speaks
  - say: Please tell me all of that again
  - say: Wait a moment, I want to cancel my order
    start: { after: agent_speaking, by: 800ms }
    expect: { yield: { max: 1500ms } }
