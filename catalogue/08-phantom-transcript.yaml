# Recognisers invent words in silence, most often "Thank you".
label: a transcript with no speech
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
turns:
  - say: What can you help me with
  - phantom: Thank you
    expect: { turns: 0, reply: none }
  - say: Please tell me all of that again
  - phantom: Thank you
    start: { after: agent_speaking, by: 800ms }
    expect: { barge_in: continues }
