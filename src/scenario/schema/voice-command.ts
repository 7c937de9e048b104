import { z } from 'zod';

export const TEXT = '{text}';
export const OUTPUT = '{output}';

const WORD = /(?:[^\s"']+|"[^"]*"|'[^']*')+/y;
const SHELL_SYNTAX = /^(\d?[<>]|\||&&?$|;$)/;

/** In a YAML list, an unquoted `{text}` is a mapping. */
const argument = z.union([
  z.string(),
  z.number().transform(String),
  z.strictObject({ text: z.null() }).transform(() => TEXT),
  z.strictObject({ output: z.null() }).transform(() => OUTPUT),
]);

/** Splits at spaces outside quotes, and expands nothing. Returns what is wrong as a string. */
export function splitVoiceCommand(written: string): string[] | string {
  const words: string[] = [];
  for (let rest = written.trim(); rest !== ''; ) {
    WORD.lastIndex = 0;
    const [word] = WORD.exec(rest) ?? [];
    if (word === undefined) return 'has a quote that is never closed: close it, or write a list';
    if (SHELL_SYNTAX.test(word)) return `has ${word}, but no shell runs it: put the pipeline in a script`;
    words.push(word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
    rest = rest.slice(word.length).trimStart();
  }
  return words;
}

function problemWith([program, ...args]: readonly string[]): string | undefined {
  if (!program || program === TEXT || program === OUTPUT) return 'must start with the name of a program';
  for (const placeholder of [TEXT, OUTPUT]) {
    const within = args.find((arg) => arg !== placeholder && arg.includes(placeholder));
    if (within) return `has ${placeholder} inside "${within}": make it an argument of its own`;
  }
  return undefined;
}

export const voiceCommand = z
  .union([z.string().max(5000), z.array(argument)])
  .transform((written, context) => {
    const words = typeof written === 'string' ? splitVoiceCommand(written) : written;
    const message = typeof words === 'string' ? words : problemWith(words);
    if (typeof words !== 'string' && message === undefined) return words;
    context.addIssue({ code: 'custom', message });
    return z.NEVER;
  })
  .describe('A program that takes text on stdin or as {text}, and writes a WAV to stdout or {output}');
