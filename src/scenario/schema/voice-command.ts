import { z } from 'zod';
import { splitCommand } from '../command.ts';

export const TEXT = '{text}';
export const OUTPUT = '{output}';

/** In a YAML list, an unquoted `{text}` is a mapping. */
const argument = z.union([
  z.string(),
  z.number().transform(String),
  z.strictObject({ text: z.null() }).transform(() => TEXT),
  z.strictObject({ output: z.null() }).transform(() => OUTPUT),
]);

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
    const words = typeof written === 'string' ? splitCommand(written) : written;
    const message = typeof words === 'string' ? words : problemWith(words);
    if (typeof words !== 'string' && message === undefined) return words;
    context.addIssue({ code: 'custom', message });
    return z.NEVER;
  })
  .describe('A program that takes text on stdin or as {text}, and writes a WAV to stdout or {output}');
