# The recogniser still holds the last words when the audio ends.
label: a hang-up right after speech
turns:
  - say: I would like to change my address
  - say: The new one is on Baker Street
    expect: { heard: as_sent }
  - hangup: true
    start: { after: caller_done }
