# The call behind every speed figure: ten turns, about 40% of it the caller's speech.
label: ten turns
first_speaker: caller
llm:
  rules:
    - { when: change, say: Of course. Which day? }
    - { when: "{count:number} tickets", say: "That is {count} tickets, then." }
    - { when: "number is {phone:digits}", say: "Got it, thank you." }
    - { when: how much, say: Ninety dollars. }
    - { when: goodbye, say: Goodbye. }
  otherwise: Very good, I have made a note.
turns:
  - say: Hi there, I need to change my booking.
  - say: It's for next Tuesday, I think.
  - say: Actually wait, make it Wednesday.
  - say: I need fifteen tickets.
  - say: My number is four one five two two seven.
  - say: The name is Catherine.
  - say: Later in the afternoon, please.
  - say: How much is that?
  - say: Yes, that works.
  - say: Thank you, goodbye.
