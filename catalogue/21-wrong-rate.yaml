# Telephone audio labelled as 16 kHz plays at twice its speed. No agent survives this: correct the label.
label: 8 kHz audio is read as 16 kHz
channel:
  mislabel: { actual_hz: 8000, label_hz: 16000 }
turns:
  - say: I would like to change my address
    expect: { heard: as_sent }
