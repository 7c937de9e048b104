# A first sentence, a long silence, and then the answer. It has to come before the caller's next question.
label: a reply that goes on after a slow tool
llm:
  rules:
    - when: "order {order:digits}"
      say_first: Let me look that up.
      call: { name: find_order, args: { order: "{order}" } }
      say: It is on its way.
  otherwise: You are welcome.
tools:
  find_order: { takes: 6s, returns: { status: shipped } }
turns:
  - say: Where is order four two seven
    expect:
      reply: { contains: [look that up, on its way], complete: true }
  - say: Thank you very much
    expect:
      reply: { not_contains: on its way }
