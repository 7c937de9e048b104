# A speakerphone with no echo cancellation sends the agent's voice back to it.
label: the agent hears its own echo
llm:
  otherwise: I can help with orders, returns and deliveries, and I can also tell you when each of our shops is open.
channel:
  echo: { gain_db: -15, delay: 100ms }
turns:
  - say: What can you help me with
  - say: Please tell me all of that again
expect:
  false_interruptions: 0
