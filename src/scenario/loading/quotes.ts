const VALUE_START = String.raw`(?<=^ {0,200}|[:\-] {1,200}|[\[{,] {0,200}|":)`;
const VALUE_END = String.raw`(?= {0,200}(?:$|[,:\]}#]))`;
const STRAIGHT = String.raw`"(?:[^"\\\n]|\\.){0,9999}"|'(?:[^'\n]|''){0,9999}'`;
const CURLY = String.raw`[“„”]([^“”"\n]{0,9999})[”“]|‘([^‘"\n]{0,9999}?)’`;
const QUOTED = new RegExp(`${VALUE_START}(?:${STRAIGHT}|(?:${CURLY})${VALUE_END})`, 'gm');

/** Word processors curl the quotes around a value. Curly quotes inside a text are left alone. */
export function straightenQuotes(text: string): string {
  if (!/[“”„‘]/.test(text)) return text;
  return text.replace(QUOTED, (whole, double?: string, single?: string) => {
    const inside = double ?? single;
    return inside === undefined ? whole : JSON.stringify(inside);
  });
}
