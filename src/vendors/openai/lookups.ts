// Services that an agent calls beside its LLM. They answer so that the call can go on.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { splitWords, wordKey } from '../../text/words.ts';
import { parseMessage, sendJson } from '../messages.ts';
import type { HttpProtocol } from '../protocol.ts';

const WHAT = "OpenAI's stand-in";
const CATEGORIES = (
  'harassment harassment/threatening hate hate/threatening illicit illicit/violent self-harm ' +
  'self-harm/instructions self-harm/intent sexual sexual/minors violence violence/graphic'
).split(' ');

const text = z.union([
  z.string(),
  z
    .array(z.int())
    .min(1)
    .transform((tokens) => tokens.join(' ')),
]);
const embeddingRequest = z.object({
  model: z.string(),
  input: z.union([text.transform((one) => [one]), z.array(text).min(1).max(2048)]),
  dimensions: z.int().min(1).max(3072).nullish(),
  encoding_format: z.enum(['float', 'base64']).nullish(),
});
const moderationRequest = z.object({
  model: z.string().default('omni-moderation-latest'),
  input: z.union([z.string(), z.array(z.unknown())]),
});

/** Of length 1. Texts that share words lie close together. */
function embed(input: string, dimensions: number): Float32Array<ArrayBuffer> {
  const counts = new Float32Array(dimensions);
  const words = splitWords(input).map(wordKey);
  for (const word of words.length > 0 ? words : [''])
    counts[createHash('sha256').update(word).digest().readUInt32LE() % dimensions]!++;
  const length = Math.hypot(...counts);
  return counts.map((count) => count / length);
}

export function embeddingsFor(body: Buffer) {
  const { model, input, dimensions, encoding_format } = parseMessage(body, embeddingRequest, WHAT);
  const data = input.map((each, index) => {
    const vector = embed(each, dimensions ?? (model.endsWith('large') ? 3072 : 1536));
    const embedding =
      encoding_format === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector];
    return { object: 'embedding', index, embedding };
  });
  return { object: 'list', model, data, usage: { prompt_tokens: 0, total_tokens: 0 } };
}

/** Nothing is flagged. A list of texts gets a result each, and a list of parts gets one. */
export function moderationsFor(body: Buffer) {
  const { model, input } = parseMessage(body, moderationRequest, WHAT);
  const all = (value: unknown) => Object.fromEntries(CATEGORIES.map((name) => [name, value]));
  const result = {
    flagged: false,
    categories: all(false),
    category_scores: all(0),
    category_applied_input_types: all(['text']),
  };
  const texts = Array.isArray(input) && typeof input[0] === 'string' ? input : [input];
  return { id: 'modr-audiosim', model, results: texts.map(() => result) };
}

export const embeddings: HttpProtocol = ({ body }, response, backing) => {
  const answer = embeddingsFor(body);
  if (answer.data.length > 1)
    backing.onWarning(
      'the agent embedded several texts at once, and the vectors are simulated: delete any index that it stored',
    );
  sendJson(response, 200, answer);
};

export const moderations: HttpProtocol = ({ body }, response) =>
  sendJson(response, 200, moderationsFor(body));
