/** The suite that `audiosim init` writes. It uses no tool, so it holds for any agent. */
export function firstScenario(moduleFile: string | undefined): string {
  const agent = moduleFile
    ? `agent: { module: ../${moduleFile} }`
    : '# With no agent named, the built-in one answers. For your own: agent: { module: ../agent.sim.ts }';
  return `${agent}

# The scripted LLM answers by what was heard.
llm:
  greeting: Hello, how can I help?
  rules:
    - when: "{count:number} tickets"
      say: "That is {count} tickets."

scenarios:
  - label: a count is heard
    turns:
      - say: I need fifteen tickets
        # Remove the # below to see a mishearing caught.
        # mishear: [{ replace: fifteen, with: fifty }]
        expect:
          reply: { contains: fifteen tickets }

  - label: a hesitation does not end the turn
    turns:
      # Make this pause 3500ms to see the turn split.
      - say: I need [pause 100ms] two tickets
        expect: { turns: 1 }
`;
}
