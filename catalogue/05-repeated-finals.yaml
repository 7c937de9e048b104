# Some recognisers send a final twice, and some start each final with the one before it.
label: finals that repeat
turns:
  - say: I would like to change my address
    stt: { finals: duplicate }
    expect: { carried_over: 0 }
  - say: The new one is on Baker Street
    stt: { finals: cumulative }
    expect: { carried_over: 0 }
