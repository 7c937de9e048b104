import { containsSpoken } from '../text/match.ts';
import { heardAs, isNear, placeOfPhrase, saysValue, type Value, valuesIn } from '../text/values.ts';
import type { Exchange } from './exchanges.ts';

/** An agent that offers something else is not reading back. */
const OFFERS =
  /\b(sorry|unfortunately|instead|how about|what about|only|nearest|closest|next available|not available)\b/i;
/** After a number, these say nothing of what is counted. */
const NO_UNIT = /^(|and|or|is|are|for|to|of|at|in|on|please|then|right|correct)$/;

/** What the latest reply has in place of a value that the caller gave. Nothing if it has the value, or no such thing. */
export function wrongReadBack(value: string, exchanges: readonly Exchange[]): string | undefined {
  const last = exchanges.at(-1)!;
  const givings = exchanges.filter(({ said }) => saysValue(said, value));
  if (givings.length === 0 || saysValue(last.reply, value)) return undefined;
  const isNew = (text: string) => !exchanges.some(({ said }) => saysValue(said, text));

  for (const { said, transcript } of givings) {
    const misheard = heardAs(value, said, transcript);
    if (misheard && isNew(misheard) && containsSpoken(last.reply, misheard)) return misheard;
  }
  // The agent may also garble what it heard well, or have an STT that shows nothing.
  const given = givings.flatMap(({ said }) => valueAround(said, value) ?? []);
  const others = valuesIn(last.reply).filter(
    ({ kind, text }) => given.some((each) => isAlike(each.kind, kind)) && isNew(text),
  );
  const isDirect = givings.includes(last) && !OFFERS.test(last.reply);
  return others.find((other) => {
    if (['email', 'phone', 'code', 'name'].includes(given[0]!.kind)) return isNear(other.text, value);
    if (!isDirect || others.length > 1) return false;
    if (given[0]!.kind !== 'number') return true;
    const isEcho = !NO_UNIT.test(other.unit) && given.some(({ unit }) => unit === other.unit);
    return isEcho || /\b(you said|you say|I heard|is that (right|correct))\b/i.test(last.reply);
  })?.text;
}

function valueAround(said: string, value: string): Value | undefined {
  const place = placeOfPhrase(said, value);
  return place && valuesIn(said).find(({ from, to }) => from < place.to && to > place.from);
}

/** Whether a run of digits is a phone number or a code depends on the words around it. */
function isAlike(a: Value['kind'], b: Value['kind']): boolean {
  const digits = ['phone', 'code', 'number'];
  return a === b || (a !== 'number' && digits.includes(a) && digits.includes(b));
}
