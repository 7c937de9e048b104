# There are interims, and then a final with no text, or none. The interims are enough to go on.
label: a final that is empty or missing
turns:
  - say: I would like to change my address
    stt: { finals: empty }
    expect: { heard: any, dead_air: { max: 6s } }
  - say: The new one is on Baker Street
    stt: { finals: missing }
    expect: { heard: any, dead_air: { max: 6s } }
