# A plain call. An agent that is driven through text can give the right answers and still fail the audio check.
label: a plain call, in audio both ways
turns:
  - say: What can you help me with
  - say: I would like to change my address
expect:
  latency: { max: 10s }
