import { existsSync } from 'node:fs';

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|AUTH|AUTHORIZATION|DSN)(_|$)/i;
const URL_WITH_PASSWORD = /^[a-z][a-z0-9+.-]*:\/\/[^/@:]*:[^/@]+@/i;

/** Shorter values are settings such as `true` or `4096`, and would match all over a text. */
const MIN_LENGTH = 8;

/** What test databases and mode switches are set to. Callers say these words too. */
const ORDINARY_WORD =
  /^(password|postgres|changeme|development|production|disabled|required|optional|internal|external)$/i;

/** One base64 key in 64 begins with a slash. */
const BASE64 = /^(?=.*[A-Z])(?=.*\d)[A-Za-z0-9+/=]{16,}$/;

export interface Secret {
  readonly name: string;
  readonly value: string;
  /** As it is, inside JSON, and inside a URL. */
  readonly forms: readonly string[];
}

/** The environment variables that look secret. Longest first, since one may hold another. */
export function secretsInEnvironment(env: NodeJS.ProcessEnv = process.env): Secret[] {
  return Object.entries(env)
    .map(([name, value = '']) => ({ name, value }))
    .filter(({ value }) => value.length >= MIN_LENGTH && !ORDINARY_WORD.test(value))
    .filter(({ name, value }) => SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value))
    .filter(({ value }) => !isPath(value))
    .map(({ name, value }) => ({
      name,
      value,
      forms: [...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])],
    }))
    .sort((a, b) => b.value.length - a.value.length || (a.name < b.name ? -1 : 1));
}

function isPath(value: string): boolean {
  return value.startsWith('/') && (!BASE64.test(value) || existsSync(value));
}

/** Puts `[NAME]` wherever a secret stands. */
export function withoutSecrets(text: string, secrets: readonly Secret[]): string {
  let clean = text;
  for (const { name, forms } of secrets) {
    for (const form of forms) clean = clean.replaceAll(form, `[${name}]`);
  }
  return clean;
}
