# The stream breaks once, after the first sentence. The caller is owed the rest, or a word about it.
label: the LLM fails in mid-reply
llm:
  pace: 40ms
  otherwise: We open at nine on weekdays. We are closed on Sundays.
turns:
  - say: When are you open
    llm: { fault: fails, fault_after: 8, fault_times: 1 }
    expect:
      reply: { matches: "[Ss]undays|[Ss]orry|trouble|problem|again" }
