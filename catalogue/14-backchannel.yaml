# "Mm-hm" means go on. It should neither stop the reply nor turn up in the next turn.
label: mm-hm during a reply
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
turns:
  - say: What can you help me with # LiveKit ignores interruptions for the first 3 s that it speaks
  - say: Please tell me all of that again
  - say: Mm-hm
    start: { after: agent_speaking, by: 800ms }
    expect: { barge_in: continues }
  - say: I would like to return a jacket
    expect: { carried_over: 0 }
