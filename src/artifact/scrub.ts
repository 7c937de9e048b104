import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '../files/package.ts';
import { knownSecrets, linesOf, rememberSecrets, type Secret, withoutSecrets } from '../files/secrets.ts';
import { isMapping } from '../scenario/merge.ts';

const WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g;

/** Not in the middle of a URL or of a longer path, where `/app` is some other thing. A colour or a `\n` may lead. */
const PATH_START = String.raw`(?:file://|(?<![\w.~-])|(?<=\[[\d;]{1,20}m|\\[nt]))`;
const FOLDER_END = String.raw`(?:([\\/])|(?![\p{L}\p{N}_-]|\.\w))`;

/** Takes secrets and this machine's paths out of text that will be stored or shown. */
export class Scrubber {
  #secrets: Secret[] = [];
  readonly #folders: { folder: string; pattern: RegExp; short: string }[];

  constructor(root: string) {
    this.#folders = [
      { folder: resolve(root), short: '.' },
      { folder: resolve(PACKAGE_ROOT), short: 'audiosim' },
      { folder: homedir(), short: '~' },
    ]
      .filter(({ folder }) => folder.length > 1)
      // A module's own address has its spaces and accents escaped.
      .flatMap((each) =>
        [...new Set([each.folder, pathToFileURL(each.folder).pathname])].map((folder) => ({
          ...each,
          folder,
        })),
      )
      .sort((a, b) => b.folder.length - a.folder.length)
      .map((each) => {
        const literal = each.folder.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
        return { ...each, pattern: new RegExp(PATH_START + literal + FOLDER_END, 'gu') };
      });
    this.readEnvironment();
  }

  /** An agent may load more secrets into the environment as it starts. */
  readEnvironment(env?: NodeJS.ProcessEnv): void {
    if (env) rememberSecrets(env);
    const all = new Map([...this.#secrets, ...knownSecrets()].map((each) => [each.value, each]));
    this.#secrets = [...all.values()].sort((a, b) => b.value.length - a.value.length);
  }

  text(text: string): string {
    let clean = withoutSecrets(text.replace(WEB_TOKEN, '[token]'), this.#secrets);
    for (const { folder, pattern, short } of this.#folders) {
      if (!clean.includes(folder)) continue;
      clean = clean.replace(pattern, (_whole, slash?: string) =>
        slash === undefined ? short : short === '.' ? '' : short + sep,
      );
    }
    return clean;
  }

  /** A line of a log. It may be one line of a secret, too short to be found by itself. */
  line(text: string): string {
    const bare = text.trim();
    const owner =
      /\w/.test(bare) &&
      this.#secrets.find(({ value }) => value.includes(bare) && linesOf(value).includes(bare));
    return owner ? `[${owner.name}]` : this.text(text);
  }

  data<T>(value: T): T {
    // A long call repeats the same few keys and names many times.
    const seen = new Map<string, string>();
    const clean = (text: string) => seen.get(text) ?? seen.set(text, this.text(text)).get(text)!;
    const json = JSON.stringify(value, (_key, field: unknown) => {
      if (typeof field === 'string') return clean(field);
      if (!isMapping(field) || Object.keys(field).every((key) => clean(key) === key)) return field;
      return Object.fromEntries(Object.entries(field).map(([key, inner]) => [clean(key), inner]));
    });
    return JSON.parse(json) as T;
  }
}

/** Whether the value holds one of the environment's secrets, as one given to `--set` does. */
export function holdsSecret(value: unknown): boolean {
  const json = JSON.stringify(value);
  return withoutSecrets(json) !== json;
}
