llm:
  rules:
    - when: "number is {phone:digits}"
      call: { name: save_phone, args: { phone: "{phone}" } }
      say: Thank you, I have saved it.
tools:
  save_phone: { returns: { saved: true } }

# Both scenarios speak this line.
turns:
  - say: My number is four one five [pause 900ms] two two seven
    expect:
      tools: [{ name: save_phone, args: { phone: "415227" } }]

scenarios:
  - label: a pause splits the number
    endpointing: { min_delay: 500ms }
    known_failure: { reason: 500 ms is too short for someone reading out a number, checks: [turns, tools] }

  - label: a longer delay keeps it whole
    endpointing: { min_delay: 1.2s }
