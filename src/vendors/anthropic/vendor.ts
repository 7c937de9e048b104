import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { createMessage, errorBody } from './messages.ts';

export const anthropic: Vendor = {
  name: 'anthropic',
  plugins: { llm: "Anthropic's" },
  hosts: HOSTS.anthropic,
  routes: { '/messages': { part: 'llm', post: createMessage } },
  keys: (env) => (env.ANTHROPIC_AUTH_TOKEN ? [] : ['ANTHROPIC_API_KEY']),
  errorBody,
};
