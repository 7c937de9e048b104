// A vendor's constructor still runs, so the framework is told what it would be told in production, and
// the agent may call `updateOptions` on its model. Only what would reach the vendor is replaced.
import type { EventEmitter } from 'node:events';
import { attempt } from '../../errors/errors.ts';
import { FALLBACK_RESAMPLER, PREWARM, RECOGNIZE } from '../livekit/internals.ts';
import { KINDS, type Kind, labelOf, type Models } from '../livekit/models.ts';
import type { Rig } from '../livekit/rig.ts';
import type { Loader } from '../module/loader.ts';
import { nameOf } from './plugins.ts';

type Methods = Record<string, (...args: unknown[]) => unknown>;
type Class = abstract new (...args: never[]) => object;

const WORK = { stt: ['stream', RECOGNIZE], llm: ['chat'], tts: ['stream', 'synthesize'] };
const CONNECTING = ['prewarm', PREWARM];
const STAND_INS = { stt: 'the simulated STT', llm: 'the scripted LLM', tts: 'the simulated TTS' };

/** Puts the simulated parts behind the vendors' own classes, wherever a model is made. */
export function swapModels(rig: Rig, models: Models, loader: Loader, isCallOver: () => boolean): void {
  for (const kind of KINDS) {
    if (models[kind]) swap(rig, kind, { models, loader, isCallOver });
  }
  // The adapter would resample with dither, which never repeats. The line takes any rate.
  if (models.tts) FALLBACK_RESAMPLER.patch(rig, rig.sdk.agents.tts.FallbackAdapter.prototype, () => null);
}

function swap(rig: Rig, kind: Kind, world: { models: Models; loader: Loader; isCallOver: () => boolean }) {
  const { models, loader, isCallOver } = world;
  const { agents } = rig.sdk;
  const exported = agents[kind] as unknown as Record<string, Class | undefined>;
  const base = exported[kind.toUpperCase()]!;
  const adapters = [exported.FallbackAdapter, exported.StreamAdapter];
  const standIns = new Map<object, Methods>();
  let isMakingStandIn = false;

  const standInOf = (model: object): Methods => {
    if (standIns.has(model)) return standIns.get(model)!;
    isMakingStandIn = true;
    const standIn = models.standInFor(kind, model) as unknown as EventEmitter & Methods;
    isMakingStandIn = false;
    for (const event of ['metrics_collected', 'error'])
      standIn.on(event, (value) => (model as EventEmitter).emit(event, value));
    standIns.set(model, standIn);
    return standIn;
  };

  /** The agent's own router or filter around other models, which are swapped in their turn. */
  const wrapsAnother = (model: object, owner: object) =>
    loader.defines(owner.constructor) &&
    Object.values(model)
      .flatMap((value: unknown): unknown[] => (value instanceof Map ? [...value.values()] : [value].flat()))
      .some((value) => value instanceof base);

  const divert = (owner: Methods) => {
    for (const name of [...WORK[kind], ...CONNECTING].filter((each) => Object.hasOwn(owner, each))) {
      const own = owner[name]!;
      rig.patch(owner, name, function (this: object, ...args) {
        if (wrapsAnother(this, owner)) return own.apply(this, args);
        if (CONNECTING.includes(name)) return Promise.resolve();
        if (name === 'chat' && isCallOver()) {
          rig.replaced('LLM requests after the call', 'nothing');
          const message = 'the scripted LLM answers only during the call';
          throw new agents.APIConnectionError({ message, options: { retryable: false } });
        }
        return standInOf(this)[name]!(...args);
      });
    }
  };

  onConstruction(rig, base, (model) => {
    if (isMakingStandIn || adapters.some((adapter) => adapter && model instanceof adapter)) return;
    const chain = prototypesOf(model, base);
    // A subclass that the agent wrote over a vendor's keeps its code, and reaches ours through `super`.
    const vendors = chain.filter((prototype) => !loader.defines(prototype.constructor));
    const owners = vendors.length > 0 ? vendors : chain;
    for (const owner of owners) if (rig.isNew(owner)) divert(owner);
    // Once its constructor has ended.
    queueMicrotask(() => {
      if (wrapsAnother(model, owners[0] ?? model)) return;
      const isInference =
        model instanceof (agents.inference as unknown as typeof exported)[kind.toUpperCase()]!;
      const name = attempt(() => (isInference ? (model as { model: string }).model : nameOfModel(model)));
      if (name) rig.replaced(`${kind.toUpperCase()} ${name}`, STAND_INS[kind]);
    });
  });
}

function nameOfModel(model: object): string {
  const name = nameOf(model);
  return name.includes('.') ? name : labelOf(model);
}

function prototypesOf(model: object, base: Class): Methods[] {
  const prototype = Object.getPrototypeOf(model) as Methods;
  return prototype === base.prototype ? [] : [prototype, ...prototypesOf(prototype, base)];
}

/** `super()` looks its class's parent up at each call, so a parent put in between sees every new object. */
function onConstruction(rig: Rig, base: Class, listener: (made: object) => void): void {
  const parent = Object.getPrototypeOf(base) as Class;
  const watched = new Proxy(parent, {
    construct(target, args, newTarget) {
      const made = Reflect.construct(target, args, newTarget) as object;
      listener(made);
      return made;
    },
  });
  Object.setPrototypeOf(base, watched);
  rig.onEnd(() => void Object.setPrototypeOf(base, parent));
}
