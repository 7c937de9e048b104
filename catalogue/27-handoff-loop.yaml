# Each agent thinks that the question is for the other. Remove the mock to let your own handoff run.
label: agents hand the call back and forth
max_handoffs: 3
llm:
  rules:
    - when: my bill
      call: { name: hand_over }
      say: I can help with your bill.
tools:
  hand_over: { returns: {} }
turns:
  - say: I have a question about my bill
