name: refunds
agent:
  module: ../agent_sim.py
first_speaker: agent

# Stands in for the model. The turn-taking, the limit and the payment are the bot's own code.
llm:
  rules:
    - when: "{dollars:number} dollars"
      call: { name: issue_refund, args: { dollars: "{dollars}" } }
      say: "{result.summary}."
    - when: order number
      say: Thank you.
    - when: policy
      say: >-
        You can return anything within thirty days of delivery, as long as it is unused and in the box that
        it came in, and we pay you back within five working days.
    - when: never mind
      say: All right.
  otherwise: Go on.

scenarios:
  - label: a refund is paid
    turns:
      - say: Please refund fifteen dollars
        expect:
          tools: [{ name: issue_refund, args: { dollars: 15 } }]
          reply: { contains: fifteen dollars, complete: true }
    expect:
      state: { paid: [15] }
      order:
        - VADUserStartedSpeakingFrame
        - TranscriptionFrame
        - LLMContextUserTurnFrame
        - FunctionCallInProgressFrame
        - FunctionCallResultFrame
        - EndFrame

  - label: fifteen is heard as fifty
    known_failure: { reason: the bot pays without reading the amount back, checks: [tools, state] }
    turns:
      - say: Please refund fifteen dollars
        mishear: [{ replace: fifteen, with: fifty }]
        expect:
          tools: [{ name: issue_refund, args: { dollars: 15 } }]
    expect:
      state: { paid: [15] }

  - label: a large refund is not paid
    turns:
      - say: Please refund nine hundred dollars
        expect: { reply: { contains: manager } }
    expect:
      state: { paid: [] }

  - label: a short pause does not end the turn
    turns:
      - say: My order number is four one five [pause 300ms] two two seven
        expect: { turns: 1 }

  - label: a long pause ends the turn
    turns:
      - say: My order number is four one five [pause 1500ms] two two seven
        expect: { turns: 2 }

  - label: the caller interrupts the policy
    turns:
      - say: What is your returns policy
        expect: { reply: { contains: return, not_contains: working days } }
      - say: Oh never mind that
        start: { after: agent_speaking, by: 1500ms }
        expect: { barge_in: yields, reply: { contains: all right } }
