# The caller is quiet because the agent is busy. That is no time to ask whether they are still there.
label: an idle prompt during a slow tool
timeout: 30s
llm:
  rules:
    - when: "order {order:digits}"
      call: { name: find_order, args: { order: "{order}" } }
      say: It is on its way.
tools:
  find_order: { takes: 16s, returns: { status: shipped } }
turns:
  - say: Where is order four two seven
    expect:
      reply: { contains: on its way, not_contains: still there }
