import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { chatCompletions } from './chat.ts';
import { embeddings, moderations } from './lookups.ts';
import { realtime } from './realtime.ts';
import { createResponse, responseSocket } from './responses.ts';
import { audioSpeech } from './speech.ts';

export const openai: Vendor = {
  name: 'openai',
  plugins: { llm: "OpenAI's", tts: "OpenAI's" },
  hosts: HOSTS.openai,
  routes: {
    '/chat/completions': { part: 'llm', post: chatCompletions },
    '/responses': { part: 'llm', post: createResponse, stream: responseSocket },
    '/embeddings': { part: 'llm', post: embeddings },
    '/moderations': { part: 'llm', post: moderations },
    '/audio/speech': { part: 'tts', post: audioSpeech },
    '/audio/transcriptions': { part: 'stt' },
    '/realtime': {
      part: 'llm',
      stream: realtime,
      otherFor: (query) => (query.get('intent') === 'transcription' ? { part: 'stt' } : undefined),
    },
  },
  address: {
    variable: 'OPENAI_BASE_URL',
    standIn: 'http://HOST/v1',
    real: 'https://api.openai.com/v1',
    isUsers: true,
  },
  keys: () => ['OPENAI_API_KEY'],
};
