# The model says goodbye and calls the tool in one response. The tool has to wait for the words to play.
# The mock does not wait: remove it to try your own tool.
label: a hang-up cuts off the goodbye
llm:
  rules:
    - when: that is all
      say_first: Thank you for calling, and have a good day.
      call: { name: end_call }
tools:
  end_call: { ends_call: hangup }
turns:
  - say: Thanks, that is all
    expect:
      reply: { contains: have a good day, complete: true }
expect:
  ended_by: agent
