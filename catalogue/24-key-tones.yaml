# Keys arrive as tones and as events. They should be counted once, and not be taken for speech.
label: keys pressed during a reply
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
turns:
  - say: What can you help me with # LiveKit ignores interruptions for the first 3 s that it speaks
  - say: Please tell me all of that again
  - dtmf: "4152"
    start: { after: agent_speaking, by: 800ms }
    expect: { dtmf: "4152", false_interruptions: 0 }
