import { HOSTS } from '../hosts.ts';
import type { Route, Vendor } from '../protocol.ts';
import { errorBody, generateContent } from './generate.ts';
import { live } from './live.ts';

const generating = (isStreamed: boolean): Route => ({
  part: 'llm',
  post: generateContent(isStreamed),
  otherFor: (query) => (/-tts\b/.test(query.get('model') ?? '') ? { part: 'tts' } : undefined),
});

export const gemini: Vendor = {
  name: 'gemini',
  plugins: { llm: "Gemini's" },
  hosts: HOSTS.google,
  routes: {
    ...Object.fromEntries(
      ['', '/v1beta', '/v1alpha'].flatMap((version) => [
        [`${version}/models/{model}:generateContent`, generating(false)],
        [`${version}/models/{model}:streamGenerateContent`, generating(true)],
      ]),
    ),
    '/ws/google.ai.generativelanguage.{version}.GenerativeService.{method}': { part: 'llm', stream: live },
  },
  // Google's SDKs prefer the first, so its placeholder would hide a real second.
  keys: (env) =>
    env.GEMINI_API_KEY ? [] : ['GOOGLE_API_KEY', ...(env.GOOGLE_API_KEY ? [] : ['GEMINI_API_KEY'])],
  errorBody,
};
