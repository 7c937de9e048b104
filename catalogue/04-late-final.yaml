# The last words come in a final of their own, after the agent may have ended the turn.
label: a late final
turns:
  - say: Please send it to my office on Tuesday
    stt: { late: 700ms }
    expect: { turns: 1, heard: as_sent }
  - say: Thank you very much
    expect: { carried_over: 0 }
