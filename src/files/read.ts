import { readFileSync, statSync } from 'node:fs';
import { configError } from '../errors/errors.ts';
import { explainFileError } from './explain.ts';

export const MEGABYTE = 1024 * 1024;

/** Reads a user's file. `shownAs` is how errors name it. */
export function readBytes(path: string, maxBytes: number, shownAs = path): Buffer {
  let size: number;
  try {
    size = statSync(path).size;
    if (size <= maxBytes) return readFileSync(path);
  } catch (error) {
    throw configError(`${shownAs}  cannot be read: ${explainFileError(error)}`);
  }
  throw configError(
    `${shownAs}  is ${Math.ceil(size / MEGABYTE)} MB, over the limit of ${maxBytes / MEGABYTE} MB: split it`,
  );
}

/** Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends. */
export function readText(path: string, maxBytes: number, shownAs = path): string {
  return decode(readBytes(path, maxBytes, shownAs)).replace(/\r\n?/g, '\n');
}

/** Blanks a Markdown fence that came along with a paste, and `//` comment lines. Line numbers stay right. */
export function withoutWrapping(text: string): string {
  return text.replace(/^(?:```\w*|[ \t]{0,200}\/\/ .*)$/gm, '');
}

/**
 * Ours, because no library reads the same files alike. The Encoding Standard's `decode` goes only by a byte order
 * mark, and chardet takes UTF-16 without one for Latin-1, and a short Windows-1252 file for another code page.
 */
function decode(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Streaming avoids a shortcut in some Node releases that reads this encoding as Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
