llm:
  rules:
    - when: "{count:number} tickets"
      call: { name: reserve, args: { count: "{count}" } }
      say: "I reserved {count} tickets, reference {result.reference}."
tools:
  reserve: { takes: 300ms, returns: { reference: A7 } }

scenarios:
  - label: fifteen is heard as fifteen
    turns:
      - say: I need fifteen tickets
        expect:
          tools: [{ name: reserve, args: { count: 15 } }]

  - label: fifteen is heard as fifty
    # The check below fails, as it should. Remove this key and the run exits 1.
    known_failure: { reason: the agent never confirms the count, checks: [tools] }
    turns:
      - say: I need fifteen tickets
        mishear: [{ replace: fifteen, with: fifty }]
        expect:
          tools: [{ name: reserve, args: { count: 15 } }]
