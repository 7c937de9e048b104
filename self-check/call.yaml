# The call that a known-good agent beside this file makes on a release of an SDK that audiosim was not tested with.
first_speaker: caller
linger: 0
endpointing: { vad: energy, turn_detector: scripted, min_delay: 1s, max_delay: 2s }
llm:
  rules:
    - when: "{count:number} tickets"
      call: { name: reserve, args: { count: "{count}" } }
      say: "Reserved as {result}."
  otherwise: Goodbye.
tools:
  reserve: { returns: apple }
turns:
  - say: Two tickets please
    expect:
      endpoint: { min: 800ms, max: 1.3s }
      tools: [{ name: reserve, args: { count: 2 } }]
      reply: { contains: reserved as apple }
  - say: Thank you
    end_of_turn: 0.1
    expect: { endpoint: { min: 1.8s, max: 2.3s }, reply: { contains: goodbye } }
