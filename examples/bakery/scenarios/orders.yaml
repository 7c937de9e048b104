agent: { entry: ../src/main.ts }

llm:
  rules:
    - when: "{count:number} rolls"
      call: { name: orderRolls, args: { count: "{count}" } }
      say: "That makes {result.total} rolls."
    - when: today
      say: Today we have rye, spelt, sourdough and seeded rolls, and there will be a fresh tray of cinnamon buns and another of plain croissants a little after ten.

scenarios:
  - label: the caller thinks in the middle of an order
    turns:
      - say: I would like [pause 700ms] fifteen rolls
        expect:
          turns: 1
          tools: [{ name: orderRolls, args: { count: 15 } }]
    expect:
      greeting: { contains: Corner Bakery }
      state: { rolls: 15 }

  - label: the caller barges in with an order
    turns:
      - say: What do you have today
      - say: Just six rolls please
        start: { after: agent_speaking, by: 3s }
        expect:
          barge_in: yields
          reply: { contains: six rolls }
