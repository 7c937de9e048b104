# The last words come in a final of their own, after the agent may have ended the turn.
# There are several lines, since a turn detector that doubts one waits long enough to hide the fault.
label: a late final
turns:
  - say: Please send it to my office on Tuesday
    stt: { late: 700ms }
    expect: { turns: 1, heard: as_sent }
  - say: What can you help me with
    stt: { late: 700ms }
    expect: { turns: 1, heard: as_sent }
  - say: I would like to change my address
    stt: { late: 700ms }
    expect: { turns: 1, heard: as_sent }
  - say: Thank you very much
    expect: { carried_over: 0 }
