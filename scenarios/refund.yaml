# A whole call: recorded audio in, a transcript, a tool call and its result, a reply, a clean end.
label: a caller asks for a refund
llm:
  greeting: Hello, how can I help?
  rules:
    - when: "refund for order {order:digits}"
      call: { name: lookup_refund_policy, args: { order: "{order}" } }
      say: "Order {order} can be refunded within {result.days} days."
    - when: thank you
      say: You are welcome. Goodbye.
tools:
  lookup_refund_policy: { takes: 400ms, returns: { days: 30 } }

turns:
  - play: ../fixtures/audio/refund.wav
    text: I would like a refund for order four two seven
    expect:
      heard: as_sent
      tools: [{ name: lookup_refund_policy, args: { order: "427" } }]
      reply: { contains: thirty days, complete: true }
      latency: { max: 2s }
  - say: Thank you, that is all

expect:
  greeting: { contains: how can I help }
  required_tools: [lookup_refund_policy]
  required_events:
    [realtime_frame, realtime_transcript, realtime_tool_call, realtime_tool_response, realtime_lifecycle]
  order:
    [AudioRawFrame, TranscriptionFrame, FunctionCallFrame, FunctionCallResultFrame, EndFrame, session_closed]
