import { isModuleNamespaceObject } from 'node:util/types';
import { AudiosimError, configError, messageOf } from '../../errors/errors.ts';
import { KINDS, type Kind } from '../livekit/models.ts';
import type { Rig } from '../livekit/rig.ts';
import { DETECTORS_WITHOUT_MODEL } from '../livekit/turn-taking.ts';
import { PLACEHOLDER } from './keys.ts';
import type { LocalInference } from './local-inference.ts';

type Class = new (...args: unknown[]) => object;

const PLUGIN = /livekit.*plugins?-([\w-]+)|plugins?-([\w-]+).*livekit/;
const WANTS_CREDENTIALS = /api.?key|credential|secret|token\b|endpoint|region|project/i;

const names = new WeakMap<object, string>();

/** As the agent's code writes it, such as `deepgram.STT`. */
export function nameOf(made: object): string {
  return names.get(made.constructor) ?? made.constructor.name;
}

/** A plugin's exports, with models that can be constructed with no key, and a stand-in for its avatar. */
export function adaptPlugin(
  rig: Rig,
  specifier: string,
  exports: unknown,
  { avatarFor, inference }: { avatarFor: (name: string) => unknown; inference: LocalInference },
): unknown {
  const vendor = PLUGIN.exec(specifier)?.slice(1).find(Boolean);
  if (!vendor) return exports;
  const adapt = (key: string, value: unknown): unknown => {
    if (isModuleNamespaceObject(value)) return adaptAll(value as object);
    if (typeof value !== 'function') return value;
    const name = `${vendor}.${key}`;
    if (key === 'AvatarSession') return avatarFor(name);
    names.set(value, name);
    if ('inferenceMethod' in Object(value.prototype)) return detector(name, value as Class, inference);
    const kind = kindOf(rig, value.prototype);
    return kind ? keyless(rig, kind, name, value as Class) : value;
  };
  const adaptAll = (all: object) =>
    Object.fromEntries(Object.entries(all).map(([key, value]) => [key, adapt(key, value)]));
  return adaptAll(exports as object);
}

function kindOf({ sdk: { agents } }: Rig, prototype: unknown): Kind | undefined {
  const bases = { stt: agents.stt.STT, llm: agents.llm.LLM, tts: agents.tts.TTS };
  if (prototype instanceof agents.llm.RealtimeModel) return 'llm';
  return KINDS.find((kind) => prototype instanceof bases[kind]);
}

/** Many plugins read their key as they are imported, so a placeholder in the environment comes too late. */
function keyless({ call }: Rig, kind: Kind, name: string, vendor: Class): Class {
  return new Proxy(vendor, {
    construct(target, [options, ...rest], newTarget) {
      const construct = (given: unknown) => Reflect.construct(target, [given, ...rest], newTarget) as object;
      try {
        return construct(options);
      } catch (error) {
        if (!wantsCredentials(error)) throw error;
        const variable = /\b[A-Z_]+_KEY\b/.exec(messageOf(error))?.[0] ?? 'apiKey';
        try {
          // With `own`, `.env` may have brought the real one since the import.
          const real = call.plan[kind].kind === 'kept' ? process.env[variable] : undefined;
          return construct({ ...(options as object), apiKey: real ?? `${PLACEHOLDER}-${variable}` });
        } catch (again) {
          if (!wantsCredentials(again)) throw again;
          throw configError(`${name} cannot be constructed (${messageOf(again)}). Set that, to any value.`);
        }
      }
    },
  });
}

/** Without its model the constructor leaves a rejection behind, so it is not run. */
function detector(name: string, plugin: Class, inference: LocalInference): Class {
  return new Proxy(plugin, {
    construct(target, args, newTarget) {
      const unbuilt = Object.create(newTarget.prototype as object) as { inferenceMethod(): string };
      if (!inference.lacksModel(unbuilt.inferenceMethod()))
        return Reflect.construct(target, args, newTarget) as object;
      DETECTORS_WITHOUT_MODEL.set(unbuilt, name);
      const refuse = () => {
        throw configError(
          `the agent asks ${name} itself, whose model is not downloaded: run its download-files`,
        );
      };
      return Object.assign(unbuilt, { unlikelyThreshold: refuse, predictEndOfTurn: refuse });
    },
  });
}

function wantsCredentials(error: unknown): boolean {
  const isOther = [TypeError, ReferenceError, AudiosimError].some((type) => error instanceof type);
  return !isOther && WANTS_CREDENTIALS.test(messageOf(error));
}
