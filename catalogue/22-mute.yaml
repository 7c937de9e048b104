# A muted caller sends no frames at all, so a VAD that counts silent frames never ends the turn.
# In a LiveKit room the frames never stop, so the checkup gives a LiveKit agent silence in their place.
label: a mute right after speech
turns:
  - say: I would like to change my address
    expect: { heard: as_sent, endpoint: { max: 4s } }
  - mute: 8s
    start: { after: caller_done }
