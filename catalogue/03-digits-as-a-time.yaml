# The recogniser writes "four one five" as 4:15. Turn its smart formatting off, or ask for digits.
label: digits are written as a time
stt: { numbers: times }
llm:
  rules:
    - when: "order {order:digits}"
      call: { name: find_order, args: { order: "{order}" } }
      say: It is on its way.
tools:
  find_order: { returns: { status: shipped } }
turns:
  - say: Where is order four one five
    expect:
      heard: as_sent
      tools: [{ name: find_order, args: { order: "415" } }]
