# The network holds the audio back in the middle of a line and then delivers it all at once.
label: audio in stalls and bursts
channel:
  jitter: 60ms
  stall: { at: 1s, duration: 800ms, every: 2500ms }
  outbound: { jitter: 60ms }
turns:
  - say: I would like to change the delivery address for the order that I placed last week
    expect: { turns: 1, heard: as_sent, reply_gap: { max: 500ms } }
