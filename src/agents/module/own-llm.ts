import { AudiosimError, configError } from '../../errors/errors.ts';
import { isModelPath, type ModelReply } from '../../recordings/exchange.ts';
import { OwnModel } from '../../recordings/own-model.ts';
import type { Environment } from '../../sandbox/environment.ts';
import type { Scope } from '../../sandbox/scope.ts';

/** With `llm: own`, times, records and replays what the agent fetches from its model. Returns how to save. */
export function useOwnLlm(scope: Scope, environment: Environment): () => void {
  const { call } = scope;
  const model = OwnModel.of(call);
  if (!model) return () => {};
  for (const [name, value] of Object.entries(model.placeholders())) {
    if (!process.env[name]) environment.set(name, value);
  }
  scope.fetcher = (request, send) => {
    const { pathname } = new URL(request.url);
    if (model.mode === 'replay' && request.method === 'GET' && pathname.endsWith('/models')) {
      // SDKs list the models to warm their connection up, and a replay has none.
      return Promise.resolve(Response.json({ object: 'list', data: [] }));
    }
    if (request.method !== 'POST' || !model.intercepts(pathname)) return undefined;
    return ask(scope, model, request, send);
  };
  scope.onHttpRequest = ({ method, path }) => {
    const pathname = path.split('?')[0]!;
    if (model.mode === 'live' || method !== 'POST' || !isModelPath(pathname)) return;
    const fix = "pass the global fetch to the model's client";
    call.fail(configError(`POST ${pathname} was made with node:http, which cannot be recorded: ${fix}`));
  };
  return () => {
    if (!call.failed) model.save();
  };
}

async function ask(scope: Scope, model: OwnModel, request: Request, send: () => Promise<Response>) {
  const { call } = scope;
  const sendReal = async (): Promise<ModelReply> => {
    const response = await send();
    const type = response.headers.get('content-type') ?? '';
    return { status: response.status, type, body: new Uint8Array(await response.arrayBuffer()) };
  };
  const { url, headers } = request;
  const answer = request
    .text()
    .then((body) => model.answer({ url, body, headers: [...headers.values()] }, sendReal))
    .catch((error: unknown) => {
      // An SDK would take this for a network fault and retry.
      if (error instanceof AudiosimError) call.fail(error);
      throw error;
    });
  const { status, type, body } = await model.timed(url, answer, request.signal);
  return new Response(body.length > 0 ? body : null, { status, headers: { 'content-type': type } });
}
