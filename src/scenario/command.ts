const PIECE = /\s+|'([^']*)'|"([^"]*)"|([^\s'"]+)|(['"])/g;
const SHELL_SYNTAX = /[|&;<>`$]/;

/** Splits a command at spaces outside quotes. Returns what is wrong as a string. */
export function splitCommand(written: string): string[] | string {
  const words: string[] = [];
  let isInWord = false;
  for (const [, single, double, bare, unclosed] of written.matchAll(PIECE)) {
    if (unclosed) return `has a ${unclosed} that is never closed`;
    const syntax = SHELL_SYNTAX.exec(bare ?? '')?.[0];
    if (syntax)
      return `is run without a shell, so ${syntax} means nothing: put it in a script, or write a list of arguments`;
    const piece = single ?? double ?? bare;
    if (piece !== undefined) words.push((isInWord ? words.pop()! : '') + piece);
    isInWord = piece !== undefined;
  }
  if (/^\w+=/.test(words[0] ?? ''))
    return `is run without a shell: to set a variable, write env ${words[0]!.split('=')[0]}=… before the program`;
  return words;
}
