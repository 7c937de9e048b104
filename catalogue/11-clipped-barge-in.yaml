# An agent that listens only once it has stopped talking loses the word that matters most.
label: the first word of an interruption
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
turns:
  - say: What can you help me with # LiveKit ignores interruptions for the first 3 s that it speaks
  - say: Please tell me all of that again
  - say: No, I want to cancel my order
    start: { after: agent_speaking, by: 800ms }
    expect: { barge_in: yields, heard: as_sent }
