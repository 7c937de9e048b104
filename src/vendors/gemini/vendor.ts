import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { live } from './live.ts';

export const gemini: Vendor = {
  name: 'gemini',
  plugins: { llm: 'Gemini Live' },
  hosts: HOSTS.google,
  routes: {
    '/ws/google.ai.generativelanguage.{version}.GenerativeService.{method}': { part: 'llm', stream: live },
  },
  keys: () => ['GOOGLE_API_KEY'],
};
