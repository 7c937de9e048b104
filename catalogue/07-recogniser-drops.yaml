# The recogniser falls behind on one line and drops its connection on the next.
label: the recogniser stalls and disconnects
turns:
  - say: I would like to change my address
    stt: { stall: 2s }
    expect: { dead_air: { max: 6s } }
  - say: The new one is on Baker Street
    stt: { disconnect: true }
    expect: { heard: any, dead_air: { max: 6s } }
  - say: Did you get all of that
    expect: { heard: as_sent }
