/** The process's own, whatever stands in for `process.env`. */
const { env } = process;

/** Changes to `process.env` that last for one call. */
export class Environment {
  readonly #before = new Map<string, string | undefined>();

  set(name: string, value: string | undefined): void {
    if (!this.#before.has(name)) this.#before.set(name, env[name]);
    assign(name, value);
  }

  /** Given credentials, LiveKit's SDK turns to its cloud unasked. */
  hideLiveKit(except: readonly string[]): void {
    for (const name of Object.keys(env)) {
      if (name.startsWith('LIVEKIT_') && !except.includes(name)) this.set(name, undefined);
    }
  }

  restore(): void {
    for (const [name, value] of this.#before) assign(name, value);
    this.#before.clear();
  }
}

function assign(name: string, value: string | undefined): void {
  if (value === undefined) delete env[name];
  else env[name] = value;
}
