# The voice returns silence for one reply and an error for the next. Nobody is speaking, whatever the state says.
label: the voice is silent or fails
turns:
  - say: I would like to change my address
  - say: The new one is on Baker Street
    tts: { fault: silent }
    expect: { state_mismatch: { max: 500ms } }
  - say: Hello, are you there
    tts: { fault: fails }
    expect: { state_mismatch: { max: 500ms } }
