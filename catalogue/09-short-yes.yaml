# One quick, quiet word may never open the VAD, though the recogniser hears it.
label: a short, quiet yes
turns:
  - say: I would like to change my address
  - say: "Yes"
    rate: 2
    gain_db: -25
    expect: { latency: { max: 5s } }
