# "Reserved" must not be said before the tool has answered, and the session has to close last.
label: a confirmation waits for its tool
llm:
  rules:
    - when: "{count:number} tickets"
      call: { name: reserve, args: { count: "{count}" } }
      say: Your tickets are reserved.
tools:
  reserve: { takes: 2s, returns: { reference: A7 } }
turns:
  - say: I need fifteen tickets
    expect:
      order: [tool_execution_completed, { event: agent_state_changed, to_state: speaking }]
expect:
  order: [tool_execution_completed, session_closed]
