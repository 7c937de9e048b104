import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { virtualScope } from './scope.ts';

/** Node's names for requests that always come to an end. */
const REQUESTS = new Map([
  ['FSReqCallback', 'a file operation'],
  ['FSReqPromise', 'a file operation'],
  ['CloseReq', 'a file operation'],
  ['FileHandleCloseReq', 'a file operation'],
  ['GetAddrInfoReqWrap', 'a DNS lookup'],
]);

const compressing = new Set<Transform>();

/** Names what Node's thread pool is doing for this process, if anything. It covers `import()` too. */
export function localWork(): string | undefined {
  for (const resource of process.getActiveResourcesInfo()) {
    if (REQUESTS.has(resource)) return REQUESTS.get(resource);
  }
  for (const stream of compressing) {
    if (stream.destroyed) compressing.delete(stream);
    // A full stream waits for its reader, who may be waiting for the clock.
    else if (stream.readableLength < stream.readableHighWaterMark) return 'compression';
  }
  return undefined;
}

/** Compression and Web Crypto use the thread pool too, but Node does not list them. */
export function patchLocalIo(): void {
  let base: object = zlib.Gunzip.prototype;
  while (!Object.hasOwn(base, '_transform')) base = Object.getPrototypeOf(base) as object;
  const transform = Reflect.get(base as Transform, '_transform');
  (base as Transform)._transform = function (chunk, encoding, done) {
    if (virtualScope()) compressing.add(this);
    transform.call(this, chunk, encoding, (...results) => {
      compressing.delete(this);
      done(...results);
    });
  };

  const subtle = Object.getPrototypeOf(crypto.subtle) as Record<string, (...args: unknown[]) => unknown>;
  for (const [name, method] of Object.entries(subtle)) {
    subtle[name] = function (...args) {
      const work = method.apply(this, args);
      return (
        (work instanceof Promise && virtualScope()?.call.clock.hold(`crypto.subtle.${name}`, work)) || work
      );
    };
  }
}
