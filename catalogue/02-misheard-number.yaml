# No setting repairs a wrong transcript. Only a dialogue that reads the number back before it acts is safe.
label: fifteen reaches a tool as 50
llm:
  rules:
    - when: "{count:number} tickets"
      call: { name: reserve, args: { count: "{count}" } }
      say: "I reserved {count} tickets."
tools:
  reserve: { returns: { reference: A7 } }
turns:
  - say: I need fifteen tickets
    mishear: [{ replace: fifteen, with: fifty }]
    expect:
      tools: [{ name: reserve, args: { count: 15 } }]
