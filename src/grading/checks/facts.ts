// Whether what the caller knows reached the agent's tools or its state.
import { isMapping } from '../../scenario/merge.ts';
import { heardAs, saysValue, squashed } from '../../text/values.ts';
import type { CallFacts } from '../facts.ts';
import { because, type Reason, together } from '../reason.ts';
import { json, quoted, some } from '../wording.ts';
import { noEvidence, type Outcome, outcome } from './check.ts';

/** One value in a tool's arguments or in the state. */
interface Held {
  /** Such as `reserve(count)` or `state.order.count`. */
  readonly place: string;
  readonly text: string;
  /** Of the tool call, from 0. The state comes last. */
  readonly order: number;
}

interface Fate {
  readonly name: string;
  readonly value: string;
  readonly broken?: { readonly actual: string; readonly why: Reason };
  /** A wrong value that a tool got before the right one. */
  readonly early?: Held | undefined;
}

export function facts(call: CallFacts, stated: readonly string[] | undefined): Outcome | undefined {
  const fates = fatesOf(call, stated);
  if (fates.length === 0) return undefined;
  const broken = fates.flatMap((fate) => (fate.broken ? [{ ...fate, ...fate.broken }] : []));
  const named = (broken.length > 0 ? broken : fates).map(({ name, value }) => `${name} (${value})`);
  const expected = `${some(named, ', ')} to reach the tools or the state`;
  if (broken.length > 0 && !call.timeline.shows('tools') && call.state == null)
    return noEvidence('tools', expected);
  const actual =
    broken.length > 0
      ? some(
          broken.map((each) => each.actual),
          ', ',
        )
      : 'each intact';
  return outcome(broken.length === 0, expected, actual, () =>
    together(
      broken.map(({ why }) => why),
      some,
    ),
  );
}

/** A tool that acts for good is not undone by a correction, and only the author knows which those are. */
export function earlyWrongValues(call: CallFacts): string[] {
  return fatesOf(call, call.expected.expect.facts).flatMap(({ name, early }) =>
    early
      ? `${early.place} got ${json(early.text)} for ${name} before the caller put it right. If that tool acts for good, forbid the call in forbidden_tools`
      : [],
  );
}

function fatesOf(call: CallFacts, stated: readonly string[] | undefined): Fate[] {
  const all = Object.entries(call.timeline.notes('caller_facts')[0]?.facts ?? {});
  if (all.length === 0) return [];
  const calls = call.tools.filter(({ counts, call: { error } }) => counts && error === undefined);
  const held = [
    ...calls.flatMap(({ call: { name, arguments: args } }, order) =>
      leavesOf(args, '').map(({ path, text }) => ({ place: `${name}(${path.slice(1)})`, text, order })),
    ),
    ...leavesOf(call.state, 'state').map(({ path, text }) => ({ place: path, text, order: calls.length })),
  ];
  return all
    .filter(([name]) => stated?.includes(name) ?? true)
    .map(([name, value]) => fateOf(name, value, held, call));
}

function fateOf(name: string, value: string, held: readonly Held[], call: CallFacts): Fate {
  const givings = call.turns.filter(({ line }) => saysValue(line.script.dtmf?.digits ?? line.sent, value));
  const slips = givings.flatMap(({ line, hearing }) => {
    const as = line.spoken && hearing.compared ? heardAs(value, line.sent, hearing.heard) : undefined;
    return as === undefined ? [] : [{ turn: line.number, as }];
  });
  const readBacks = call.timeline.notes('read_back_wrongly').filter(({ fact }) => fact === name);
  const wrongForms = [...slips, ...readBacks].map(({ as }) => as).filter(Boolean);
  const wasSaid = (text: string) => call.turns.some(({ line }) => saysValue(line.sent, text));

  // One that was never heard right got there by chance, as a default or as another value.
  const right = slips.length < givings.length ? held.filter(({ text }) => holds(text, value)) : [];
  const wrong = held.filter(({ place, text, order }) => {
    if (holds(text, value)) return false;
    const replaces = right.some((each) => each.place === place && each.order < order) && !wasSaid(text);
    return replaces || wrongForms.some((form) => holds(text, form) && !wasSaid(form));
  });
  const last = wrong.at(-1);
  if (right.length > 0 && (!last || last.order < right.at(-1)!.order)) return { name, value, early: last };

  const actual = last ? `${json(last.text)} in ${last.place}` : `no ${name}`;
  const slip = slips.at(-1);
  const putRight = givings.find(({ line }) => slip && line.number > slip.turn)?.line.number;
  const heard =
    slip && `in turn ${slip.turn}, ${name} was ${slip.as ? `heard as ${quoted(slip.as)}` : 'not heard'}`;
  let why: Reason;
  if (givings.length === 0)
    why = because('unasked', `the agent never asked for ${name}, and no line gives it`);
  else if (!slip)
    why = because(
      'changed',
      `${name} was heard right in turn ${givings[0]!.line.number}, and the agent ${last ? 'changed it' : 'did not pass it on'}`,
    );
  else if (putRight)
    why = because('changed', `${heard}, and the agent kept nothing of the correction in turn ${putRight}`);
  else if (readBacks.length > 0)
    why = because(
      'misheard',
      `${heard}${givings.length > 1 ? `, as each of the ${givings.length} times that the caller gave it` : ''}`,
    );
  else why = because('misheard', `${heard}, and never read back`);
  return { name, value, broken: { actual, why } };
}

/** A tool takes a date and a time as one ISO text, a phone number with no spaces, and "fifteen" as 15. */
function holds(text: string, value: string): boolean {
  const iso = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d))?/.exec(text);
  if (!iso) return saysValue(text, value) || squashed(text) === squashed(value);
  if (text.startsWith(value) && value.length >= 'YYYY-MM-DD'.length) return true;
  const [year, month, day, hour = 0, minute = 0] = iso.slice(1).filter(Boolean).map(Number);
  const date = new Date(Date.UTC(year!, month! - 1, day, hour, minute));
  const said = (options: Intl.DateTimeFormatOptions, locale = 'en-US') =>
    date.toLocaleString(locale, { timeZone: 'UTC', ...options });
  const dates = ['en-US', 'en-GB'].map((locale) => said({ dateStyle: 'full' }, locale));
  const times = iso[4] ? ['en-US', 'en-GB'].map((locale) => said({ timeStyle: 'short' }, locale)) : [];
  // A bare number is no date, though every date has one.
  const isDated = !/^\d*$/.test(squashed(value)) || value.includes(':');
  return (
    isDated &&
    [...dates, ...times, `${dates[0]!.replace(/, \d+$/, '')} at ${times[0]}`].some((form) =>
      saysValue(form, value),
    )
  );
}

function leavesOf(value: unknown, path: string): { path: string; text: string }[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path));
  if (isMapping(value))
    return Object.entries(value).flatMap(([key, field]) => leavesOf(field, `${path}.${key}`));
  return typeof value === 'string' || typeof value === 'number' ? [{ path, text: String(value) }] : [];
}
