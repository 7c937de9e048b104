# An outbound call reaches a recording. The side rules answer LiveKit's AMD and Pipecat's VoicemailDetector.
label: voicemail is taken for a person
first_speaker: caller
llm:
  rules:
    - side: "{prompt}"
      when: reached
      call: { name: save_prediction, args: { label: machine-vm } }
    - { side: voicemail, when: reached, say: voicemail }
  otherwise: Hello, is now a good time to talk?
turns:
  - say: Hi, you have reached the Roe family [pause 900ms] please leave a message after the tone
    expect:
      turns: { min: 0 }
      reply: { not_contains: good time }
