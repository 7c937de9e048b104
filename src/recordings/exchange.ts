import { z } from 'zod';
import { type Secret, withoutSecrets } from '../files/secrets.ts';
import { isMapping } from '../scenario/merge.ts';

/** A POST to a model, as any HTTP client can give it. */
export interface ModelRequest {
  readonly url: string;
  readonly body: string;
  /** The headers' values. They are searched for the names of keys, and never kept. */
  readonly headers: readonly string[];
}

export interface ModelReply {
  readonly status: number;
  /** The Content-Type. */
  readonly type: string;
  readonly body: Uint8Array<ArrayBuffer>;
}

export const exchange = z.object({
  request: z.object({ path: z.string(), body: z.unknown() }),
  reply: z.union([
    z.object({ status: z.int().min(200).max(599), type: z.string(), text: z.string() }),
    z.object({ status: z.int().min(200).max(599), type: z.string(), base64: z.string() }),
  ]),
});

/** A request and its reply, as a recording holds them. */
export type Exchange = z.output<typeof exchange>;

/** The endpoints of OpenAI and its imitators, Anthropic, Google, Bedrock, Cohere and Ollama. */
const MODEL_PATH =
  /(\/(completions|responses|embeddings|v\d\/(messages|chat)|api\/(chat|generate)|converse(-stream)?)|\/model\/.+\/invoke[a-z-]*|:(stream)?(generateContent|rawPredict))\/?$/i;

/** The only parts of a query that choose what is answered. The rest may be secret. */
const KEPT_QUERY = ['alt', 'api-version'];
const SECRET_FIELD = /^(api_?key|(access|auth|authorization)_?token|authorization|client_?secret)$/i;

export function isModelPath(pathname: string): boolean {
  return MODEL_PATH.test(pathname);
}

/** The host is left out, so that a recording serves behind any proxy or port. */
export function storedRequest(request: ModelRequest, secrets: readonly Secret[]): Exchange['request'] {
  const { pathname, searchParams } = new URL(request.url);
  const query = new URLSearchParams(
    [...searchParams].filter(([name]) => KEPT_QUERY.includes(name)),
  ).toString();
  const path = withoutSecrets(query ? `${pathname}?${query}` : pathname, secrets);
  const text = withoutSecrets(request.body, secrets);
  try {
    const hide = (key: string, value: unknown) =>
      SECRET_FIELD.test(key) && typeof value === 'string' ? '[secret]' : value;
    return { path, body: JSON.parse(text, hide) };
  } catch {
    return { path, body: text };
  }
}

export function storedReply(
  { status, type, body }: ModelReply,
  secrets: readonly Secret[],
): Exchange['reply'] {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(body);
    return { status, type, text: withoutSecrets(text, secrets) };
  } catch {
    return { status, type, base64: Buffer.from(body).toString('base64') };
  }
}

export function replyOf(stored: Exchange['reply']): ModelReply {
  const body = 'text' in stored ? Buffer.from(stored.text) : Buffer.from(stored.base64, 'base64');
  return { status: stored.status, type: stored.type, body };
}

/** Equal for requests that differ only in the order of their keys. */
export function keyOf(request: Exchange['request']): string {
  return JSON.stringify(request, (_key, value: unknown) =>
    isMapping(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
