import { rememberSecrets } from '../../files/secrets.ts';
import { AudiosimError, configError, messageOf } from '../../errors/errors.ts';
import type { Environment } from '../../sandbox/environment.ts';
import { currentScope, type Scope } from '../../sandbox/scope.ts';
import { PARTS } from '../../scenario/parts.ts';
import { MODEL_HOST } from '../../vendors/hosts.ts';
import { answerLookup, isLookup } from '../entry-lookups.ts';
import type { Rig } from '../livekit/rig.ts';
import type { Sandbox } from '../module/sandboxed.ts';

export const PLACEHOLDER = 'audiosim-placeholder';
/** A name that can never resolve (RFC 2606). */
export const PLACEHOLDER_URL = 'https://audiosim.invalid';

const MODEL_VENDOR =
  /^(ANTHROPIC|ASSEMBLYAI|AZURE_(OPENAI|SPEECH)|CARTESIA|CEREBRAS|DEEPGRAM|DEEPSEEK|ELEVEN(LABS)?|FIREWORKS|GEMINI|GLADIA|GOOGLE_API|GROQ|HUME|INWORLD|LIVEKIT_API|LMNT|MISTRAL|OPENAI|OPENROUTER|RIME|SARVAM|SONIOX|SPEECHMATICS|TOGETHER|XAI)_(API_)?(KEY|SECRET)$/;
/** What a plugin's constructor cannot do without. */
const NEEDED = /^(?!LIVEKIT_).*(KEY|KEY_ID|SECRET|REGION|API_VERSION)$/;
const ADDRESSES = ['LIVEKIT_URL', 'AZURE_OPENAI_ENDPOINT'];
const UNREACHABLE = ['ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH', 'ECONNREFUSED'];
const IN_PLUGIN = /node_modules[\\/][^\n]*livekit/;

/** Stands in for `process.env`: placeholders for the keys of models, which are swapped, and no change that lasts. */
export class Keys {
  readonly #rig: Rig;
  readonly #unset = new Set<string>();

  constructor(rig: Rig, { scope, environment }: Sandbox) {
    this.#rig = rig;
    rig.patch(process, 'env', this.#standIn(environment));
    this.#keepRequestsHere(scope);
  }

  /** An agent that stops for want of a variable or a server has not crashed. */
  explain(error: unknown): unknown {
    if (error instanceof AudiosimError) return error;
    const unreachable = unreachableIn(error);
    if (unreachable)
      return configError(
        `the agent needs a server that cannot be reached (${messageOf(unreachable)}): start it, or mock what uses it`,
      );
    const words = messageOf(error).split(/\W+/);
    const name = words.find((word) => word.includes('_') && this.#unset.has(word));
    if (!name) return error;
    return configError(`the agent needs ${name}, which is not set: ${howToSet(name)}`);
  }

  #standIn(environment: Environment): NodeJS.ProcessEnv {
    const { plan, scenario } = this.#rig.call;
    const set = (name: string | symbol, value: string | undefined) => {
      const key = String(name);
      // It is gone again by the time that the result is scrubbed.
      rememberSecrets({ [key]: value });
      environment.set(key, value);
      if (plan.isOffline && key.startsWith('LIVEKIT_')) environment.hideLiveKit(scenario.required_env);
      return true;
    };
    return new Proxy(process.env, {
      get: (env, name) => {
        const value = Reflect.get(env, name) as string | undefined;
        // A package keeps what it reads as it is imported, and that is in no call's scope.
        if (value || typeof name !== 'string' || !currentScope()) return value;
        const placeholder = placeholderFor(name);
        if (!placeholder) this.#unset.add(name);
        return placeholder ?? value;
      },
      set: (_env, name, value) => set(name, String(value)),
      deleteProperty: (_env, name) => set(name, undefined),
    });
  }

  /** No vendor is contacted. A request that carries a placeholder could only be turned away, with the agent to blame. */
  #keepRequestsHere(scope: Scope): void {
    const { fetcher, onHttpRequest } = scope;
    const keepsNothing = PARTS.every((part) => this.#rig.call.plan[part].kind !== 'kept');
    const refusal = (host: string, texts: readonly string[], isLookUp = false) => {
      const name = texts.map(placeholderIn).find(Boolean);
      if (!name && !(MODEL_HOST.test(host) && keepsNothing)) return undefined;
      const error = configError(
        name
          ? `the agent calls ${host} with ${name}, which is not set: ${howToSet(name)}`
          : `the agent calls ${host} itself, outside its STT, LLM and TTS. Mock the tool that does so, or say llm: own to let it.`,
      );
      // Such as a list of voices, which an agent may well do without.
      if (isLookUp) this.#rig.replaced(`a request to ${host}`, 'an error', name && `${name} is not set`);
      else scope.call.fail(error);
      return error;
    };
    const lookUp = async (request: Request) => {
      const body = Buffer.from(await request.arrayBuffer());
      try {
        return Response.json(answerLookup(scope.call, request.url, body));
      } catch (error) {
        scope.call.fail(error);
        throw error;
      }
    };
    scope.fetcher = (request, send) => {
      if (isLookup(scope.call, request.method, request.url))
        return scope.call.clock.hold('a look-up', lookUp(request));
      const refuse = () => {
        const error = refusal(
          new URL(request.url).host,
          [request.url, ...request.headers.values()],
          request.method === 'GET',
        );
        return error && Promise.reject(error);
      };
      return fetcher?.(request, () => refuse() ?? send()) ?? refuse();
    };
    scope.onHttpRequest = (request) => {
      onHttpRequest?.(request);
      const error = refusal(request.host, [request.path, ...Object.values(request.getHeaders()).map(String)]);
      if (error) request.destroy(error);
    };
  }
}

/** `fetch` wraps the socket's error, and a connection to several addresses gathers theirs. */
function unreachableIn(error: unknown): Error | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof AggregateError) return unreachableIn(error.errors[0]);
  return UNREACHABLE.includes((error as NodeJS.ErrnoException).code ?? '')
    ? error
    : unreachableIn(error.cause);
}

function placeholderFor(name: string): string | undefined {
  const isAddress = ADDRESSES.includes(name);
  const isForAll = isAddress || MODEL_VENDOR.test(name);
  if (!isForAll && !NEEDED.test(name)) return undefined;
  // The frames above are this function and the proxy's.
  const reader = new Error().stack?.split('\n')[3] ?? '';
  // An optional key of another service often switches that service on, so it stays unset.
  if (/node_modules.*dotenv/.test(reader) || !(isForAll || IN_PLUGIN.test(reader))) return undefined;
  return isAddress ? PLACEHOLDER_URL : `${PLACEHOLDER}-${name}`;
}

/** The variable that it stands for. LiveKit's tokens name their key in base 64. */
function placeholderIn(text: string): string | undefined {
  const claims = Buffer.from(/^Bearer [\w-]+\.([\w-]+)\./.exec(text)?.[1] ?? '', 'base64url').toString();
  return new RegExp(`${PLACEHOLDER}-(\\w+)`).exec(`${text} ${claims}`)?.[1];
}

function howToSet(name: string): string {
  return name.startsWith('LIVEKIT_')
    ? 'set it, and name it in required_env'
    : 'set it in the environment or in .env';
}
