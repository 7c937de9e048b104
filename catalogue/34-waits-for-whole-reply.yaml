# The reply takes four seconds to write, and its first sentence is there in one.
label: speech waits for the whole reply
llm:
  pace: 120ms
  otherwise: >-
    We open at nine on weekdays. On Saturdays we open an hour later and close at four.
    We are closed on Sundays and on public holidays, but you can still book online.
turns:
  - say: When are you open on weekdays?
    expect: { latency: { max: 3s } }
