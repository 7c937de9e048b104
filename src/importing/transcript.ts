import { stripVTControlCharacters } from 'node:util';
import { configError } from '../errors/errors.ts';
import { MEGABYTE, readText } from '../files/read.ts';
import { splitWords } from '../text/words.ts';
import { roleOf, splitLabel } from './labels.ts';
import { isSubtitles, type Passage, readSubtitles } from './subtitles.ts';

/** What one speaker said in one cue, or on one line. Either all cues of a transcript have times or none has. */
export type Cue = Passage;

const MAX_BYTES = 2 * MEGABYTE;
const MAX_LINE_CHARACTERS = 5000;
const MARKUP = /<\/?(?:[biuvc]|font|lang|ruby|rt|span|br)\b[^>]*>|<[\d:.]+>|\{\\[^}]*\}/gi;
const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  lrm: '',
  rlm: '',
};
/** What a transcriber notes and nobody said. Parentheses with a digit in them are part of a phone number. */
const NOTES = /\[[^\]]*\]|\([^)\d]*\)|\(pause[^)]*\)|[♪♫]/gi;

export function readTranscript(path: string): Cue[] {
  const text = readText(path, MAX_BYTES);
  if (/^\s*(\{\s*"|\[\s*[{"]|\{\\rtf|%PDF|<\?xml|<!doctype)/i.test(text) || text.includes('\0')) {
    throw configError(`${path}  is not SRT, WebVTT or plain text: save it as one of those`);
  }
  const lines = stripVTControlCharacters(text)
    .split(/[\n\u2028\u2029]/)
    .map((line) =>
      line
        .replace(/[\ufeff\u200b\u200e\u200f]|[^\P{Cc}\t]/gu, '')
        .replaceAll('\u00a0', ' ')
        .trim(),
    );
  const long = lines.findIndex((line) => line.length > MAX_LINE_CHARACTERS);
  if (long >= 0) {
    throw configError(
      `${path}:${long + 1}  is over ${MAX_LINE_CHARACTERS} characters: give each turn a line of its own`,
    );
  }
  const passages = isSubtitles(lines)
    ? readSubtitles(lines, path)
    : lines.flatMap((line, index) =>
        line && !/^#+(\s|$)/.test(line) ? [{ line: index + 1, text: line }] : [],
      );
  const cues = withSpeakers(passages.map((passage) => ({ ...passage, text: withoutMarkup(passage.text) })))
    .map((cue) => ({ ...cue, text: spokenPart(cue.text) }))
    .filter((cue) => splitWords(cue.text).length > 0);
  if (cues.length === 0)
    throw configError(`${path}  holds no words: write what the caller says, one turn on a line`);
  return cues.toSorted((a, b) => (a.time?.start ?? 0) - (b.time?.start ?? 0));
}

/** A label holds until the next one. Text that goes on under a label, or within a cue, is joined to it. */
function withSpeakers(passages: readonly Passage[]): Cue[] {
  const split = passages.map((passage) => ({ ...passage, ...splitLabel(passage.text) }));
  const speakers = speakersAmong(split);
  const cues: Cue[] = [];
  let speaker: string | undefined;
  for (const { line, time, whole, label, rest, speaker: voice } of split) {
    const named = voice === undefined ? speakers.get(label?.toLowerCase() ?? '') : undefined;
    const text = named === undefined ? whole : rest;
    speaker = voice ?? named ?? speaker;
    const last = cues.at(-1);
    const goesOn = time ? last?.time === time && last.speaker === speaker : speaker !== undefined && !named;
    if (goesOn) cues[cues.length - 1] = { ...last!, text: `${last!.text} ${text}` };
    // Plain text above the first label is a title.
    else if (time || speaker !== undefined || speakers.size === 0) cues.push({ line, time, speaker, text });
  }
  return cues;
}

/** Tells labels from words before a colon, as in "Listen: no". Returns their first spellings, by lower case. */
function speakersAmong(split: readonly (Passage & { label?: string })[]): Map<string, string> {
  const labels = split.flatMap(({ label }) => label ?? []);
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label.toLowerCase(), (counts.get(label.toLowerCase()) ?? 0) + 1);
  const roles = new Set(labels.flatMap((label) => roleOf(label) ?? []));
  const isCommon = labels.length >= 2 && labels.length * 3 >= split.length;
  const sure = [...counts].filter(
    ([label, count]) => roleOf(label) || label.startsWith('speaker') || (isCommon && count > 1),
  );
  // A name that stands once is a speaker only where two have not been found without it.
  const known = sure.length < 2 && roles.size < 2 && isCommon && counts.size === 2 ? counts : new Map(sure);
  return new Map(
    labels
      .toReversed()
      .flatMap((label) => (known.has(label.toLowerCase()) ? [[label.toLowerCase(), label]] : [])),
  );
}

function withoutMarkup(text: string): string {
  return text
    .replace(MARKUP, (tag) => (/^<br/i.test(tag) ? ' ' : ''))
    .replace(
      /&(?:#(\d{1,6})|#x([\da-f]{1,5})|(\w+));/gi,
      (entity, decimal?: string, hex?: string, name?: string) =>
        name
          ? (ENTITIES[name] ?? entity)
          : String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex!, 16)),
    )
    .trim();
}

function spokenPart(text: string): string {
  return text
    .replace(NOTES, ' ')
    .replace(/[[\]]/g, ' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/^["“]([^"“”]*)["”]$/, '$1');
}
