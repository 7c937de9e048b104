import type { Vendor } from '../protocol.ts';
import { chatCompletions } from './chat.ts';
import { audioSpeech } from './speech.ts';

export const openai: Vendor = {
  name: 'openai',
  plugins: { llm: { name: "OpenAI's chat completions" }, tts: { name: "OpenAI's" } },
  prefix: '',
  routes: {
    '/chat/completions': { part: 'llm', post: chatCompletions },
    '/audio/speech': { part: 'tts', post: audioSpeech },
    '/audio/transcriptions': { part: 'stt' },
    '/realtime': { part: 'stt' },
  },
  takesOtherPaths: true,
  redirect: { variable: 'OPENAI_BASE_URL', address: 'http://HOST/v1' },
  real: { variable: 'OPENAI_BASE_URL', address: 'https://api.openai.com/v1' },
  keys: () => ['OPENAI_API_KEY'],
};
