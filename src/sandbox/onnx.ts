import { createRequire } from 'node:module';
import { inRealTime, virtualScope } from './scope.ts';

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

const ENTRY = /[\\/]onnxruntime-node[\\/]dist[\\/]index\.js$/;
const { cache } = createRequire(import.meta.url);
const patched = new WeakSet<object>();

/** Holds the clock while a model runs, such as the Silero plugin's, in each copy of ONNX Runtime loaded so far. */
export function patchOnnx(): void {
  for (const file of Object.keys(cache).filter((path) => ENTRY.test(path))) {
    const { InferenceSession } = cache[file]!.exports as {
      InferenceSession?: Methods & { prototype: Methods };
    };
    if (!InferenceSession || patched.has(InferenceSession)) continue;
    patched.add(InferenceSession);
    holdFor(InferenceSession, 'create');
    holdFor(InferenceSession.prototype, 'run');
  }
}

function holdFor(owner: Methods, name: string): void {
  const method = owner[name]!;
  owner[name] = function (...args) {
    const work = inRealTime(() => method.apply(this, args));
    return virtualScope()?.call.clock.hold('ONNX Runtime', work) ?? work;
  };
}
