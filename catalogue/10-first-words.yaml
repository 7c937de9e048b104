# The caller speaks as soon as the line opens, which may cut a greeting off before it starts. For an agent
# that greets, also try start: { after: agent_speaking, by: 200ms }, as the checkup does. To lose the words
# in the line itself, which no agent survives, add channel: { late_attach: 600ms }.
label: speech from the first moment
turns:
  - say: Cancel my order from last week
    start: { after: call_start }
    expect: { heard: as_sent }
