# There is noise under the line, and music goes on after it.
label: noise and music after speech
channel:
  noise: { kind: pink, snr_db: 15 }
turns:
  - say: I would like to change my address
    expect: { endpoint: { max: 4s } }
  - sound: { kind: music, duration: 8s }
    start: { after: caller_done }
