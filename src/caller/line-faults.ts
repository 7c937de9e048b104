// What can be wrong with a line that a model made up for the caller. No model is asked.
import { containsSpoken } from '../text/match.ts';
import { saysValue, sentencesOf, squashed, type Value, valuesIn } from '../text/values.ts';
import { splitWords, wordKey } from '../text/words.ts';
import type { CallerFault } from '../trace/notes.ts';
import type { Exchange } from './exchanges.ts';
import { wrongReadBack } from './read-back.ts';

export interface LineFault {
  readonly fault: CallerFault;
  /** Reads on from "the caller". */
  readonly why: string;
}

export interface Brief {
  readonly instructions: string;
  readonly facts: Readonly<Record<string, string>>;
}

const MAX_WORDS = 80;
const MAX_WORD_LENGTH = 60;
const PLACEHOLDER = /[[\]{}<>]/;
const AGENTS_PHRASES = new RegExp(
  [
    '^(agent|assistant|receptionist)\\s*:',
    "\\b(how (can|may) I|what can I|I can|I('d| would| will|'ll) be (happy|glad) to|I'm (happy|here) to) (help|assist|do for) you",
    '\\bthanks? (you )?for (calling|choosing|contacting)',
    '\\banything else I can',
    '\\b(may|can|could) (I (have|get|take)|you (please )?(provide|give|tell|share|confirm|spell)( me)?( with)?) your (full )?(e-?mail|phone|card|date of birth)',
    '\\byour (appointment|booking|reservation|order) (is|has been) (now )?(confirmed|booked|scheduled)',
    '\\bwould you like (me )?to (book|schedule|reserve)',
    '\\bas an? (AI|assistant|language model)\\b',
  ].join('|'),
  'i',
);
const OBJECTS = /\b(no|not|nope|wrong|incorrect|actually|I said|I meant)\b|n't\b/i;
/** Values that anyone may use with no brief. */
const COMMONPLACE = /^(one|today|first|second|okay|ok|i|sir|ma'am|madam)$/i;
/** A line of this many words, said by someone else first, has been copied. */
const COPIED_WORDS = 6;

/** `exchanges` is the call up to this line. */
export function faultIn(say: string, brief: Brief, exchanges: readonly Exchange[]): LineFault | undefined {
  return (
    unspeakable(say) ??
    swappedRole(say, brief, exchanges) ??
    acceptedWrongly(say, brief, exchanges) ??
    invented(say, brief, exchanges) ??
    looping(say, exchanges)
  );
}

function unspeakable(say: string): LineFault | undefined {
  const words = splitWords(say);
  if (words.length === 0) return { fault: 'unspeakable', why: 'said nothing' };
  if (words.length > MAX_WORDS || words.some(({ length }) => length > MAX_WORD_LENGTH))
    return { fault: 'unspeakable', why: `made a speech of ${words.length} words` };
  return PLACEHOLDER.test(say) ? { fault: 'unspeakable', why: 'wrote a placeholder or markup' } : undefined;
}

function keyOf(text: string): string {
  return splitWords(text).map(wordKey).join(' ');
}

function swappedRole(
  say: string,
  { instructions }: Brief,
  exchanges: readonly Exchange[],
): LineFault | undefined {
  const phrase = AGENTS_PHRASES.exec(say.replaceAll('’', "'"))?.[0];
  if (phrase && !containsSpoken(instructions, phrase))
    return { fault: 'role', why: `spoke as the agent ("${phrase}")` };
  const { reply } = exchanges.at(-1)!;
  if (reply && keyOf(say) === keyOf(reply) && splitWords(say).length >= COPIED_WORDS / 2)
    return { fault: 'role', why: "repeated the agent's words" };
  // What the brief puts in quotes is there to be said.
  const told = keyOf(instructions.replace(/"[^"]*"|“[^”]*”/g, '.'));
  const isReadOut = (sentence: string) =>
    /^(you|your|ask|goals?|persona)\b/i.test(sentence) &&
    splitWords(sentence).length >= COPIED_WORDS &&
    told.includes(keyOf(sentence));
  return sentencesOf(say).some(isReadOut) ? { fault: 'role', why: 'read its brief aloud' } : undefined;
}

/** Its facts, and whatever it has said that is in its brief. */
export function knownValues({ instructions, facts }: Brief, exchanges: readonly Exchange[]): string[] {
  const said = exchanges.flatMap((each) => valuesIn(each.said)).filter(isSpecific);
  const fromBrief = said.map(({ text }) => text).filter((text) => isIn(instructions, text));
  return [...new Set([...Object.values(facts), ...fromBrief])];
}

function acceptedWrongly(say: string, brief: Brief, exchanges: readonly Exchange[]): LineFault | undefined {
  for (const value of knownValues(brief, exchanges)) {
    const wrong = wrongReadBack(value, exchanges);
    // The brief may have it as well, as a second choice.
    if (wrong === undefined || isIn(brief.instructions, wrong) || saysValue(say, value)) continue;
    if (!OBJECTS.test(say)) return { fault: 'accepted', why: `let "${wrong}" stand for "${value}"` };
  }
  return undefined;
}

function isSpecific({ kind, text }: Value): boolean {
  return kind !== 'negation' && !COMMONPLACE.test(text);
}

function isIn(source: string, value: string): boolean {
  if (saysValue(source, value)) return true;
  // A name that is spelt out, or a part of an address.
  const wanted = squashed(value);
  return (
    wanted.length >= 3 &&
    /^\p{L}+$/u.test(wanted) &&
    source
      .toLowerCase()
      .split(/\P{L}+/u)
      .includes(wanted)
  );
}

function invented(
  say: string,
  { instructions, facts }: Brief,
  exchanges: readonly Exchange[],
): LineFault | undefined {
  const sources = [
    instructions,
    ...Object.values(facts),
    ...exchanges.flatMap(({ said, reply }) => [said, reply]),
  ];
  const isKnown = (text: string) => sources.some((source) => isIn(source, text));
  const unknown = valuesIn(say)
    .filter(isSpecific)
    .find(({ kind, text }) => !isKnown(text) && !partsOf(kind, text)?.every(isKnown));
  return unknown && { fault: 'invented', why: `made up "${unknown.text}"` };
}

/** A full name or a date with its weekday may be put together from several places. */
function partsOf(kind: Value['kind'], text: string): string[] | undefined {
  if (kind === 'name') return splitWords(text.replace(/['’]s$/, ''));
  return kind === 'date' ? /^(\p{L}+day) (?:the )?(.+)/iu.exec(text)?.slice(1) : undefined;
}

/** To say a thing again is no fault where the agent asks the same again, or has it wrong. */
function looping(say: string, exchanges: readonly Exchange[]): LineFault | undefined {
  if (splitWords(say).length <= 3) return undefined;
  const prompts = exchanges.flatMap(({ said }, index) =>
    keyOf(said) === keyOf(say) ? keyOf(exchanges[index - 1]!.reply) : [],
  );
  const isLoop = prompts.length >= 2 && !prompts.includes(keyOf(exchanges.at(-1)!.reply));
  return isLoop
    ? { fault: 'loop', why: `said the same line ${prompts.length + 1} times, whatever the agent said` }
    : undefined;
}
