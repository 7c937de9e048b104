# The detector is wrong both ways: sure of an end at a hesitation, and unsure after a finished line.
label: a turn detector that misjudges
endpointing: { turn_detector: scripted }
llm:
  otherwise: Certainly, I can book that for you. Where and when would you like to go?
turns:
  - say: I need a train ticket
  - say: I would like to go to [pause 800ms] Boston
    end_of_turn: [0.9, 0.9]
    expect: { turns: 1 }
  - say: Tomorrow morning would be best
    end_of_turn: 0.1
    expect: { endpoint: { max: 2s } }
