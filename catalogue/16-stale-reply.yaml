# The caller goes on while the agent thinks. The answer to the first half is stale by the time it is ready.
label: the caller goes on while the agent thinks
llm:
  think: 1500ms
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
turns:
  - say: What can you help me with # LiveKit ignores interruptions for the first 3 s that it speaks
  - say: I would like to return a jacket
  - say: And also the boots that I bought last week
    start: { after: caller_done, by: 1200ms }
    expect: { talk_over: { max: 300ms } }
