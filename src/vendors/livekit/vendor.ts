import { HOSTS } from '../hosts.ts';
import { chatCompletions } from '../openai/chat.ts';
import type { Vendor } from '../protocol.ts';
import { inferenceStt } from './stt.ts';
import { inferenceTts } from './tts.ts';

export const livekit: Vendor = {
  name: 'livekit',
  plugins: {
    stt: 'LiveKit Inference\'s, as in stt="deepgram/nova-3"',
    llm: 'LiveKit Inference\'s, as in llm="openai/gpt-4.1-mini"',
    tts: 'LiveKit Inference\'s, as in tts="cartesia/sonic-3"',
  },
  hosts: HOSTS.livekit,
  routes: {
    '/chat/completions': { part: 'llm', post: chatCompletions },
    '/stt': { part: 'stt', stream: inferenceStt },
    '/tts': { part: 'tts', stream: inferenceTts },
    // The cloud's turn detector and interruption model. Turned away, the SDKs use their local ones.
    '/eot': { part: 'stt', isOptional: true },
    '/bargein': { part: 'stt', isOptional: true },
  },
  address: {
    variable: 'LIVEKIT_INFERENCE_URL',
    standIn: 'http://HOST/livekit/v1',
    real: 'https://agent-gateway.livekit.cloud/v1',
    isUsers: true,
  },
  keys: (env) => (env.LIVEKIT_API_KEY ? [] : ['LIVEKIT_INFERENCE_API_KEY', 'LIVEKIT_INFERENCE_API_SECRET']),
};
