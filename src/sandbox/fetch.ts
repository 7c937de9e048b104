import { currentScope, inRealTime, type Scope } from './scope.ts';

const BODILESS = new Set([204, 205, 304]);

/** A request as messages show it. The query may hold a key. */
export function describeRequest(method: string, url: string): string {
  const { origin, pathname } = new URL(url);
  return `${method} ${origin}${pathname}`;
}

/** On the virtual clock a `fetch` takes no time: the clock stands still until the whole body is in. */
export function patchFetch(): void {
  const realFetch = fetch;
  globalThis.fetch = async (input, init) => {
    const scope = currentScope();
    if (!scope || (!scope.virtual && !scope.fetcher)) return realFetch(input, init);
    if (scope.ended) throw new TypeError('fetch failed', { cause: new Error('The call is over') });
    const request = new Request(input, init);
    request.signal.throwIfAborted();
    const sent = request.clone();
    // A copy of a request loses its dispatcher, which is how a proxy or a mock is set.
    const { dispatcher } = (init ?? {}) as { dispatcher?: object };
    const options = { signal: scope.call.signal, ...(dispatcher && { dispatcher }) };
    const send = () => inRealTime(async () => readWhole(await realFetch(sent, options)));
    const answer = scope.fetcher?.(request, send);
    if (answer) return answer;
    if (!scope.virtual) return realFetch(sent, { ...options, signal: request.signal });
    const response = await inOrder(scope, describeRequest(request.method, request.url), send());
    request.signal.throwIfAborted();
    return response;
  };
}

/** Responses are handed over in the order they were asked for, whichever the network brings first. */
function inOrder(scope: Scope, why: string, work: Promise<Response>): Promise<Response> {
  const ordered = Promise.allSettled([scope.deliveries, work]).then(() => work);
  scope.deliveries = ordered;
  return scope.call.clock.hold(why, ordered);
}

async function readWhole(response: Response): Promise<Response> {
  const body = await response.arrayBuffer();
  const { status, statusText, headers, url, redirected } = response;
  const whole = new Response(BODILESS.has(status) ? null : body, { status, statusText, headers });
  return Object.defineProperties(whole, { url: { value: url }, redirected: { value: redirected } });
}
