import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { errorBody, ttsBytes, ttsEvents, ttsSocket } from './tts.ts';

export const cartesia: Vendor = {
  name: 'cartesia',
  plugins: { tts: "Cartesia's" },
  hosts: HOSTS.cartesia,
  routes: {
    '/tts/websocket': { part: 'tts', stream: ttsSocket },
    '/tts/bytes': { part: 'tts', post: ttsBytes },
    '/tts/sse': { part: 'tts', post: ttsEvents },
    '/stt': { part: 'stt' },
    '/stt/websocket': { part: 'stt' },
    '/stt/turns/websocket': { part: 'stt' },
  },
  keys: () => ['CARTESIA_API_KEY'],
  errorBody,
};
