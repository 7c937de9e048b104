import { existsSync } from 'node:fs';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW(OR)?D|CREDENTIAL|AUTH|DSN/i;
/** Words that only happen to hold one of those. */
const HARMLESS_NAME = /AUTHOR(?!I[SZ])|KEY(BOARD|MAP|PAD|TERM|WORD)|TOKENI[SZ]|SECRETAR/gi;
const URL_WITH_PASSWORD = /^[a-z][a-z0-9+.-]*:\/\/([^/@:]*:[^/@]+)@/i;

/** Shorter values are settings such as `true` or `4096`, and would match all over a text. */
const MIN_LENGTH = 8;

/** What test databases and mode switches are set to. Callers say these words too. */
const ORDINARY_WORD =
  /^(password|postgres|changeme|development|production|disabled|required|optional|internal|external)$/i;

/** One base64 key in 64 begins with a slash. */
const BASE64 = /^(?=.*[A-Z])(?=.*\d)[A-Za-z0-9+/=]{16,}$/;

/** A piece of a secret with no digit and no inner capital may be an ordinary word, unless it is this long. */
const MIN_WORDLIKE_LENGTH = 20;
const NOT_A_WORD = /\d|[a-z][A-Z]/;

export interface Secret {
  readonly name: string;
  readonly value: string;
  /** As it is, inside JSON, inside a URL, and a line at a time. */
  readonly forms: readonly string[];
}

/** What agents in other processes were given, which this process's environment does not show. */
const handedOut = new Map<string, Secret>();
/** The environment is read again for each line of a log. */
const formsByValue = new Map<string, readonly string[]>();
const piecesByValue = new Map<string, ReadonlyMap<string, boolean>>();

/** The environment variables that look secret. Longest first, since one may hold another. */
export function secretsInEnvironment(env: NodeJS.ProcessEnv = process.env): Secret[] {
  return Object.entries(env)
    .map(([name, value = '']) => ({ name, value }))
    .filter(({ value }) => value.length >= MIN_LENGTH && !ORDINARY_WORD.test(value))
    .filter(
      ({ name, value }) =>
        SECRET_NAME.test(name.replace(HARMLESS_NAME, '_')) || URL_WITH_PASSWORD.test(value),
    )
    .filter(({ value }) => !isPath(value))
    .map(({ name, value }) => ({ name, value, forms: formsOf(value) }))
    .sort(longestFirst);
}

export function rememberSecrets(env: NodeJS.ProcessEnv): void {
  for (const secret of secretsInEnvironment(env)) handedOut.set(secret.value, secret);
}

export function knownSecrets(): Secret[] {
  return [...secretsInEnvironment(), ...handedOut.values()].sort(longestFirst);
}

function longestFirst(a: Secret, b: Secret): number {
  return b.value.length - a.value.length || (a.name < b.name ? -1 : 1);
}

function formsOf(value: string): readonly string[] {
  const known = formsByValue.get(value);
  if (known) return known;
  const lines = linesOf(value).filter((line) => line.length >= MIN_LENGTH);
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  const forms = [
    ...new Set([value, inJson(value), encodeURIComponent(value), ...lines, ...lines.map(inJson)]),
  ];
  formsByValue.set(value, forms);
  return forms;
}

export function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/).map((line) => line.trim());
}

function isPath(value: string): boolean {
  return value.startsWith('/') && (!BASE64.test(value) || existsSync(value));
}

/** Puts `[NAME]` wherever a secret stands, or a piece of one that someone has cut off. */
export function withoutSecrets(text: string, secrets: readonly Secret[] = knownSecrets()): string {
  if (text.length < MIN_LENGTH) return text;
  let clean = text;
  for (const { name, forms } of secrets) {
    for (const form of forms) if (clean.includes(form)) clean = clean.replaceAll(form, () => `[${name}]`);
  }
  return secrets.reduce(withoutPieces, clean);
}

function withoutPieces(text: string, secret: Secret): string {
  const pieces = piecesOf(secret);
  const folded = foldCase(text);
  let [clean, copied] = ['', 0];
  for (let start = 0; start + MIN_LENGTH <= text.length; start++) {
    let [next, isTelling] = [start, false];
    for (let found; (found = pieces.get(folded.slice(next, next + MIN_LENGTH))) !== undefined; next++)
      isTelling ||= found;
    if (next === start) continue;
    const end = next - 1 + MIN_LENGTH;
    if (isTelling || end - start >= MIN_WORDLIKE_LENGTH) {
      clean += `${text.slice(copied, Math.max(copied, start))}[${secret.name}]`;
      copied = end;
    }
    start = next;
  }
  return clean + text.slice(copied);
}

/** Every run of the shortest length, and whether it could not be part of a word. A URL's host is no secret. */
function piecesOf({ value, forms }: Secret): ReadonlyMap<string, boolean> {
  const known = piecesByValue.get(value);
  if (known) return known;
  const login = URL_WITH_PASSWORD.exec(value)?.[1];
  const pieces = new Map<string, boolean>();
  for (const form of login === undefined ? forms : formsOf(login)) {
    for (let at = 0; at + MIN_LENGTH <= form.length; at++) {
      const piece = form.slice(at, at + MIN_LENGTH);
      pieces.set(foldCase(piece), NOT_A_WORD.test(piece));
    }
  }
  piecesByValue.set(value, pieces);
  return pieces;
}

/** A transcript may be in lower case. Only ASCII is folded, so that every character keeps its place. */
function foldCase(text: string): string {
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}

/** For `JSON.stringify`: scrubs each text before it is escaped. */
export function secretsReplacer(): (key: string, field: unknown) => unknown {
  const secrets = knownSecrets();
  return (_key, field) => (typeof field === 'string' ? withoutSecrets(field, secrets) : field);
}
