import type { Step } from '../../scenario/schema/expect.ts';
import type { Evidence, SessionEvent } from '../../trace/events.ts';
import type { Entry } from '../../trace/recorder.ts';
import type { CallFacts } from '../facts.ts';
import { because, type Reason } from '../reason.ts';
import type { PlayedTurn } from '../timeline.ts';
import { ms, quoted, some } from '../wording.ts';
import { noEvidence, type Outcome, outcome } from './check.ts';
import { describe, occurs } from './events.ts';

const SHOWN_BY: [RegExp, Evidence][] = [
  [/^tool_/, 'tools'],
  [/^turn_/, 'commits'],
  [/^(transcript|llm)_/, 'transcripts'],
  [/./, 'states'],
];

function textOf(event: SessionEvent): string {
  return 'text' in event ? event.text : 'transcript' in event ? event.transcript : '';
}

/** Spacing never counts. Letter case does, except in the caller's words, where it is the STT's choice. */
function holds(events: readonly SessionEvent[], part: string): boolean {
  const isHeard = events.some((event) => 'role' in event && event.role === 'user');
  const fold = (text: string) => (isHeard ? text.toLowerCase() : text).replace(/\s+/g, ' ');
  return fold(events.map(textOf).join(' ')).includes(fold(part));
}

function phrase({ events, includes, excludes, within, absent }: Step): string {
  return [
    `${absent ? 'no ' : ''}${events.map(describe).join(' and ')}`,
    includes !== undefined && `with ${quoted(includes)}`,
    excludes !== undefined && `without ${quoted(excludes)}`,
    within !== undefined && `within ${ms(within)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A reply that the line cut into is reported after the line began, and is no answer to it. */
function withoutEarlierReply<E extends Entry>(events: readonly E[]): E[] {
  const begins = events.findIndex((entry) =>
    ['thinking', 'speaking'].some((to_state) => occurs({ event: 'agent_state_changed', to_state }, entry)),
  );
  const isSaid = (entry: E) => occurs({ event: 'transcript_final', role: 'agent' }, entry);
  return events.filter((entry, index) => (begins >= 0 && index > begins) || !isSaid(entry));
}

/** Steps are met in order, each by events of its own, from this line or the call's start to the next line that is no silence. */
export function sequence({ timeline }: CallFacts, steps: readonly Step[], line?: PlayedTurn): Outcome {
  const first = line?.index ?? -1;
  const next = timeline.lines.find(({ index, script }) => index > first && script.silence === undefined);
  const events = timeline.entries.slice(first + 1, next?.index).filter((entry) => entry.kind === 'event');
  const window = line && timeline.shows('states') ? withoutEarlierReply(events) : events;
  const used = new Set<Entry>();
  let [floor, position, anchor] = [0, 0, line?.end ?? 0];

  for (const [place, step] of steps.entries()) {
    const { includes, excludes, within = Infinity } = step;
    const failed = (actual: string, why?: Reason) =>
      outcome(
        false,
        `${phrase(step)}${place > 0 && step.from !== 'start' ? `, after ${phrase(steps[place - 1]!)}` : ''}`,
        actual,
        () => why,
      );
    if (step.restart) [floor, anchor] = [position, Math.max(anchor, window[position - 1]?.at ?? 0)];
    const open = window.slice(step.from === 'start' ? floor : position);
    for (const wanted of step.events) {
      const name = String(wanted.event);
      const found = open.filter((entry) => !used.has(entry) && occurs(wanted, entry));
      if (step.absent) {
        const needs = SHOWN_BY.find(([pattern]) => pattern.test(name))![1];
        if (!timeline.shows(needs)) return noEvidence(needs, phrase(step));
        if (found[0] && found[0].at - anchor <= within)
          return failed(`one after ${ms(found[0].at - anchor)}`);
        continue;
      }
      const upTo = (count: number) => found.slice(0, count).map(({ event }) => event);
      const count = 1 + found.findIndex((_, at) => includes === undefined || holds(upTo(at + 1), includes));
      const said = quoted(
        upTo(count || Infinity)
          .map(textOf)
          .join(' '),
      );
      if (found.length === 0) {
        const calls = window.flatMap(({ event }) =>
          event.event === name && 'arguments' in event
            ? `${event.name}(${JSON.stringify(event.arguments)})`
            : [],
        );
        const why = name.startsWith('tool_')
          ? because('wrong_call', 'the LLM made no such call then')
          : undefined;
        return failed(calls.length > 0 ? `only ${some(calls)}` : 'none', why);
      }
      const isAgents = name === 'llm_text' || wanted.role === 'agent';
      if (count === 0 || (excludes !== undefined && holds(upTo(count), excludes)))
        return failed(said, isAgents ? because('wrong_reply', 'the agent said something else') : undefined);
      const match = found[count - 1]!;
      if (match.at - anchor > within) return failed(`one after ${ms(match.at - anchor)}`);
      for (const entry of found.slice(0, count)) used.add(entry);
      position = Math.max(position, window.indexOf(match) + 1);
    }
  }
  return outcome(true, some(steps.map(phrase), ', then '), 'that order');
}
