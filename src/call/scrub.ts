import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { PACKAGE_ROOT } from '../files/package.ts';
import { type Secret, secretsInEnvironment, withoutSecrets } from '../files/secrets.ts';

const WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g;

/** Takes secrets and this machine's paths out of text that will be stored or shown. */
export class Scrubber {
  readonly #secrets = new Map<string, Secret>();
  readonly #folders: [string, string][];

  constructor(root: string) {
    const folders: [string, string][] = [
      [join(root, sep), ''],
      [PACKAGE_ROOT, `audiosim${sep}`],
      [homedir() + sep, `~${sep}`],
    ];
    this.#folders = folders.filter(([folder]) => folder.length > 2).sort(([a], [b]) => b.length - a.length);
    this.readEnvironment();
  }

  /** An agent may load more secrets into the environment as it starts. */
  readEnvironment(env: NodeJS.ProcessEnv = process.env): void {
    for (const secret of secretsInEnvironment(env)) this.#secrets.set(secret.value, secret);
  }

  text(text: string): string {
    let clean = withoutSecrets(text.replace(WEB_TOKEN, '[token]'), [...this.#secrets.values()]);
    for (const [folder, short] of this.#folders) {
      if (clean.includes(folder))
        clean = clean.replaceAll(`file://${folder}`, short).replaceAll(folder, short);
    }
    return clean;
  }

  data<T>(value: T): T {
    const json = JSON.stringify(value, (_key, field: unknown) =>
      typeof field === 'string' ? this.text(field) : field,
    );
    return JSON.parse(json) as T;
  }
}
