import crypto from 'node:crypto';
import type { Random } from '../clock/random.ts';
import { virtualScope } from './scope.ts';

/** Seeds `Math.random` and `randomUUID`. Sources of key material, such as `randomBytes`, stay real. */
export function patchRandomness(): void {
  const realRandom = Math.random.bind(Math);
  const realUuid = crypto.randomUUID.bind(crypto);
  Math.random = () => (virtualScope()?.mathRandom ?? realRandom)();
  const randomUUID = () => {
    const scope = virtualScope();
    return scope ? uuid(scope.uuidRandom) : realUuid();
  };
  Object.assign(crypto, { randomUUID });
  Object.assign(globalThis.crypto, { randomUUID });
}

/** Version 4, as RFC 9562 lays it out. */
function uuid(random: Random): string {
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (kind) =>
    Math.floor(kind === 'x' ? random() * 16 : 8 + random() * 4).toString(16),
  );
}
