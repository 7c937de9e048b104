# One call for every unmodified agent. Its margins are wide, since it runs on the wall clock.
timeout: 25s
first_speaker: agent
llm:
  think: 100ms
  greeting: Box office.
  rules:
    - when: "{count:number} tickets"
      call: { name: reserve, args: { count: "{count}" } }
      say: "That is {result.seats} seats."
    - when: terms
      say: The terms are long and they go on and on about refunds and exchanges and late arrivals and many other things until the very end.
  otherwise: Okay.
turns:
  - say: I need [pause 120ms] fifteen tickets
    mishear: [{ replace: fifteen, with: fifty }]
    expect: { turns: 1, tools: [{ name: reserve, args: { count: 50 } }], reply: { contains: fifty seats } }
  - say: My name is Robert [pause 5s] read me the terms
    expect: { turns: 2 }
  - say: Please stop reading that now
    start: { after: { agent_says: long }, by: 200ms }
    expect: { barge_in: yields }
expect:
  greeting: { contains: box office }
  required_events:
    - { event: vendor_called, part: stt, keyterms: [matinee] }
