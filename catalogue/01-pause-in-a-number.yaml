# People read a number in groups. A short endpointing delay takes the gap for the end of the turn.
label: a pause inside a phone number
turns:
  - say: My number is four one five [pause 900ms] two two seven
    expect: { turns: 1, heard: as_sent }
