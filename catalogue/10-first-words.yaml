# The caller speaks as soon as the line opens. To lose the words in the line itself, which no agent
# survives, add channel: { late_attach: 600ms }.
label: speech from the first moment
turns:
  - say: Cancel my order from last week
    start: { after: call_start }
    expect: { heard: as_sent }
