import { statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import { createJiti, type Jiti } from 'jiti';
import { agentError, configError, messageOf } from '../../errors/errors.ts';
import { MEGABYTE, readText } from '../../files/read.ts';
import { inRealTime } from '../../sandbox/scope.ts';

const MAX_SOURCE_BYTES = 50 * MEGABYTE;
const SOURCE = /\.([cm]?[jt]s|[jt]sx|json)$/;
/** Imported for its effect on `process.env`, which each call needs anew. */
const READS_ENV_FILE = /dotenv[\w-]*\/config(\.js)?$/;
const PARAMETERS = 'exports, require, module, __filename, __dirname, jitiImport, jitiESMResolve';

const OWN_ENTRIES = new Map(
  Object.entries({ audiosim: 'index', 'audiosim/livekit': 'livekit' }).map(([name, file]) => [
    name,
    fileURLToPath(new URL(`../../${file}${extname(import.meta.url)}`, import.meta.url)),
  ]),
);

type Body = (...args: unknown[]) => unknown;

interface Compiled {
  source: string;
  body: Body;
}

interface Instance {
  exports: unknown;
  evaluated?: Promise<unknown>;
}

export interface LoaderHooks {
  /** Is told of each of the user's own files. */
  onFile(path: string): void;
  /** Wraps the first import of a package, which is real I/O. */
  loading<T>(specifier: string, work: Promise<T>): Promise<T>;
  /** Gives what the user's files get of a package. */
  adapt(specifier: string, exports: unknown): unknown;
}

// What lasts from call to call: compiled code and packages, never the values of the user's modules.
const resolvers = new Map<string, Jiti>();
const resolved = new Map<string, string>();
const bodies = new Map<string, Compiled>();
const packages = new Map<string, Promise<unknown>>();

/**
 * Evaluates the user's files afresh. jiti resolves and compiles them, but would leave plain JavaScript
 * and JSON to Node's cache, where state outlives the call.
 */
export class Loader {
  readonly #entry: string;
  readonly #hooks: LoaderHooks;
  readonly #instances = new Map<string, Instance>();
  readonly #compiled: Compiled[] = [];

  constructor(entry: string, hooks: LoaderHooks) {
    this.#entry = entry;
    this.#hooks = hooks;
  }

  /** The entry, or another file that it names. */
  load(file = this.#entry): Promise<unknown> {
    return this.#importFile(file === this.#entry ? file : resolve(file, this.#entry, 'import'), []);
  }

  /** The text of each of the user's files so far. */
  get sources(): string[] {
    return this.#compiled.map(({ source }) => source);
  }

  /** Whether a class or a function was written in the user's files, and not in a package. */
  defines(value: object): boolean {
    const text = Function.prototype.toString.call(value);
    return this.#compiled.some(({ body }) => body.toString().includes(text));
  }

  async #import(specifier: string, importers: readonly string[]): Promise<unknown> {
    const from = importers.at(-1)!;
    const path = resolve(specifier, from, 'import');
    if (this.#isUsers(path, specifier)) return this.#importFile(path, importers);
    const work = packages.get(path) ?? inRealTime(() => resolverFor(from).import(path));
    packages.set(path, work);
    return this.#hooks.adapt(specifier, await this.#hooks.loading(specifier, work));
  }

  async #importFile(path: string, importers: readonly string[]): Promise<unknown> {
    const instance = this.#instances.get(path) ?? this.#evaluate(path, importers, true);
    // A cycle sees the exports so far.
    if (!importers.includes(path)) await instance.evaluated;
    return instance.exports;
  }

  #require(specifier: string, importers: readonly string[]): unknown {
    const from = importers.at(-1)!;
    // audiosim uses the SDK's ES modules, and a second copy of its classes would not be recognised.
    const path = resolve(specifier, from, specifier.startsWith('@livekit/') ? 'import' : 'require');
    if (this.#isUsers(path, specifier))
      return (this.#instances.get(path) ?? this.#evaluate(path, importers, false)).exports;
    const exports = inRealTime((): unknown => createRequire(from)(path));
    return this.#hooks.adapt(specifier, exports);
  }

  #evaluate(path: string, importers: readonly string[], async: boolean): Instance {
    const instance: Instance = { exports: {} };
    const compiled = compile(path, async);
    this.#compiled.push(compiled);
    this.#instances.set(path, instance);
    if (!READS_ENV_FILE.test(path)) this.#hooks.onFile(path);
    const chain = [...importers, path];
    const require = Object.assign((specifier: string) => this.#require(specifier, chain), {
      resolve: (specifier: string) => resolve(specifier, path, 'require'),
      cache: {},
    });
    const evaluated = compiled.body.call(
      instance.exports,
      instance.exports,
      require,
      instance,
      path,
      dirname(path),
      (specifier: string | URL) => this.#import(String(specifier), chain),
      (specifier: string) => resolverFor(path).esmResolve(specifier),
    );
    if (async) instance.evaluated = Promise.resolve(evaluated);
    return instance;
  }

  #isUsers(path: string, specifier: string): boolean {
    if (isBuiltin(path) || OWN_ENTRIES.has(specifier) || !SOURCE.test(path)) return false;
    if (READS_ENV_FILE.test(specifier)) return true;
    const installedIn = packageFolder(path);
    return installedIn === undefined || installedIn === packageFolder(this.#entry);
  }
}

/** What a loaded file exports by default, as an ES module or as CommonJS. */
export function defaultExport(exports: unknown): unknown {
  const { __esModule, default: named } = (exports ?? {}) as { __esModule?: boolean; default?: unknown };
  return named ?? (__esModule ? undefined : exports);
}

function packageFolder(path: string): string | undefined {
  return /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0];
}

function resolverFor(file: string): Jiti {
  const jiti = resolvers.get(file) ?? inRealTime(() => createResolver(file));
  resolvers.set(file, jiti);
  return jiti;
}

function createResolver(file: string): Jiti {
  const options = { jsx: true };
  try {
    return createJiti(file, { ...options, tsconfigPaths: true });
  } catch {
    // A tsconfig.json that extends a package which is not installed has no paths to offer.
    return createJiti(file, options);
  }
}

function resolve(specifier: string, from: string, how: 'import' | 'require'): string {
  if (isBuiltin(specifier) || specifier.startsWith('data:')) return specifier;
  const key = `${how}\0${from}\0${specifier}`;
  const known = OWN_ENTRIES.get(specifier) ?? resolved.get(key);
  if (known) return known;
  const jiti = resolverFor(from);
  try {
    const path = how === 'import' ? fileURLToPath(jiti.esmResolve(specifier)) : jiti.resolve(specifier);
    statSync(path);
    resolved.set(key, path);
    return path;
  } catch {
    const fix = /^[./]|^file:/.test(specifier) ? 'check the path' : 'install it in the project';
    const error = configError(`${from}  imports ${specifier}, which cannot be found: ${fix}`);
    // Code that probes for an optional package looks at this.
    throw Object.assign(error, { code: how === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND' });
  }
}

function compile(path: string, async: boolean): Compiled {
  const source = readText(path, MAX_SOURCE_BYTES);
  const key = `${async}\0${path}`;
  const known = bodies.get(key);
  if (known?.source === source) return known;
  const code = inRealTime(() => toFunctionBody(source, path, async));
  try {
    const wrapped = `(${async ? 'async ' : ''}function (${PARAMETERS}) {${code}\n})`;
    const body = runInThisContext(wrapped, { filename: path }) as Body;
    bodies.set(key, { source, body });
    return { source, body };
  } catch (error) {
    const line = /:(\d+)\n/.exec((error as Error).stack ?? '')?.[1] ?? 1;
    throw agentError(`${path}:${line}  has a syntax error: ${messageOf(error)}`);
  }
}

function toFunctionBody(source: string, path: string, async: boolean): string {
  if (path.endsWith('.json')) return `module.exports = JSON.parse(${JSON.stringify(source)});`;
  // The compiler would put sloppy CommonJS into strict mode.
  if (/\.c?js$/.test(path) && !/\b(import|export)\b/.test(source)) return source.replace(/^#!/, '//');
  const options = { source, filename: path, async, ts: /\.[cm]?tsx?$/.test(path), jsx: path.endsWith('x') };
  const code = resolverFor(path).transform(options);
  const failure = /^exports\.__JITI_ERROR__ = (.*)$/s.exec(code)?.[1];
  if (!failure) return code;
  const { line, column, message } = JSON.parse(failure) as { line: number; column: number; message: string };
  throw agentError(`${path}:${line}:${column + 1}  has a syntax error: ${message.trim()}`);
}
