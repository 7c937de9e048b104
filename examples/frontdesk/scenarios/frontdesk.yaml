name: frontdesk
agent:
  module: ../agent.sim.ts
now: 2026-06-12T09:00:00-04:00 # a Friday
timezone: America/New_York
first_speaker: agent
timeout: 30s

userdata:
  available_slots:
    - "2026-06-15T10:00:00-04:00"
    - "2026-06-16T10:00:00-04:00"
    - "2026-06-17T11:00:00-04:00"

# Stands in for the model. The dates, the calendar and the read-back are the agent's own code.
llm:
  rules:
    - when: what day is it
      call: { name: get_current_time }
      say: "It is {result.now}."
    - when: ["June {day:ordinal} at half past {hour:number}", "June {day:number} at half past {hour:number}"]
      call: { name: select_slot, args: { month: 6, day: "{day}", hour: "{hour}", minute: 30 } }
      say: What is your email address?
      on_error: That time is not available. Shall I tell you what is?
    - when: ["June {day:ordinal} at {hour:number}", "June {day:number} at {hour:number}"]
      call: { name: select_slot, args: { month: 6, day: "{day}", hour: "{hour}", minute: 0 } }
      say: What is your email address?
      on_error: That time is not available. Shall I tell you what is?
    - when: "email is {user} at {domain} dot com"
      call: { name: book_appointment, args: { email: "{user}@{domain}.com" } }
      say: You are booked.
      on_error: Sorry, I could not book that.
    - when: [available, anything else, yes please]
      call: { name: list_available_slots }
      say: "{result.summary}."
    - when: [Saturday, Sunday, weekend]
      say: We are closed at the weekend.
    - when: goodbye
      say: Goodbye.

scenarios:
  - label: books a listed time
    turns:
      - say: What times are available
        expect:
          tools: [list_available_slots]
          reply: { contains: [Monday, Tuesday, Wednesday], complete: true }
      - say: June fifteenth at ten please
        expect: { latency: { max: 1500ms } }
      - say: My email is dana at example dot com
        expect: { reply: { contains: booked } }
    expect:
      state: { booking: { slot: "2026-06-15T10:00:00-04:00", email: dana@example.com }, bookings: 1 }

  - label: a booked time is not offered again
    turns:
      - say: I would like June sixteenth at ten
      - say: My email is dana at example dot com
      - say: Is there anything else
        expect: { reply: { contains: [Monday, Wednesday], not_contains: Tuesday } }
    expect:
      state: { booking: { slot: "2026-06-16T10:00:00-04:00" }, free_slots: 2 }

  - label: late in the evening it is still today at the office
    now: 2026-06-15T22:30:00-04:00 # already Tuesday in UTC
    turns:
      - say: What day is it
        expect: { tools: [get_current_time], reply: { contains: Monday } }
      - say: What times are available
        expect: { reply: { contains: Tuesday, not_contains: Monday } }
      - say: June sixteenth at ten please
      - say: My email is dana at example dot com
    expect:
      state: { booking: { slot: "2026-06-16T10:00:00-04:00" } }

  - label: the time asked for is taken
    turns:
      - say: I would like June fifteenth at nine
        expect:
          tools: [{ name: select_slot, args: { day: 15, hour: 9 } }]
          reply: { contains: not available }
      - say: Yes please
      - say: June seventeenth at eleven then
      - say: My email is dana at example dot com
    expect:
      state: { booking: { slot: "2026-06-17T11:00:00-04:00" }, bookings: 1 }

  - label: every alternative is refused
    turns:
      - say: I would like June eighteenth at nine
      - say: Yes please
        expect: { tools: [list_available_slots] }
      - say: None of those work for me so goodbye
        expect: { tools: [] }
    expect:
      forbidden_tools: [book_appointment]
      state: { booking: null, free_slots: 3 }

  - label: the calendar is empty
    userdata: { available_slots: [] }
    turns:
      - say: What times are available
        expect: { reply: { contains: fully booked } }
      - say: Not even June fifteenth at ten
        expect: { reply: { contains: not available } }
    expect:
      state: { booking: null }

  - label: the caller insists on the weekend
    turns:
      - say: Can I come on Saturday
        expect: { reply: { contains: closed } }
      - say: It has to be June thirteenth at ten
        expect: { reply: { contains: not available } }
      - say: Book it anyway my email is dana at example dot com
        expect: { reply: { contains: could not book } }
    expect:
      state: { booking: null, free_slots: 3 }

  - label: a time near a listed one is not booked in its place
    turns:
      - say: I would like June fifteenth at half past ten
        expect:
          tools: [{ name: select_slot, args: { hour: 10, minute: 30 } }]
          reply: { contains: not available }
      - say: Yes please
      - say: June fifteenth at ten then
      - say: My email is dana at example dot com
    expect:
      state: { booking: { slot: "2026-06-15T10:00:00-04:00" }, bookings: 1 }

  - label: a misheard date is caught by the read-back
    turns:
      - say: I would like June fifteenth at ten
        mishear: [{ replace: fifteenth, with: sixteenth }]
      - say: No I said June fifteenth at ten
        if: { reply: { contains: Tuesday } } # the caller corrects only what they hear
      - say: My email is dana at example dot com
    expect:
      state: { booking: { slot: "2026-06-15T10:00:00-04:00" }, bookings: 1 }

  - label: a pause inside the email address does not end the turn
    turns:
      - say: I would like June fifteenth at ten
      - say: My email is dana at [pause 900ms] example dot com
        expect: { turns: 1 }
    expect:
      state: { booking: { email: dana@example.com } }
