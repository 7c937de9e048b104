# The STT predicts the end of the turn a word too soon. What was made of that must neither be said nor done.
label: a preemptive reply is thrown away
stt: { eager: withdrawn }
llm:
  think: 100ms
  rules:
    - when: ["make that {count:number}", "{count:number} tickets"]
      call: { name: reserve, args: { count: "{count}" } }
      say: That is {count} tickets.
tools:
  reserve: { returns: { reference: A7 } }
turns:
  - say: I need two tickets, no, make that seventeen
    expect:
      tools: [{ name: reserve, args: { count: 17 } }]
      reply: { contains: seventeen, not_contains: two }
expect:
  forbidden_tools: [{ name: reserve, args: { count: 2 } }]
