import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { errorBody } from './errors.ts';
import { fluxSpeak } from './flux-speak.ts';
import { fluxListen } from './flux.ts';
import { deepgramListen } from './listen.ts';
import { speakRequest, speakSocket } from './speak.ts';

export const deepgram: Vendor = {
  name: 'deepgram',
  plugins: { stt: "Deepgram's", tts: "Deepgram's" },
  hosts: HOSTS.deepgram,
  routes: {
    '/listen': { part: 'stt', stream: deepgramListen },
    '/v2/listen': { part: 'stt', stream: fluxListen },
    '/speak': { part: 'tts', post: speakRequest, stream: speakSocket },
    '/v2/speak': { part: 'tts', post: speakRequest, stream: fluxSpeak },
  },
  address: {
    variable: 'AUDIOSIM_DEEPGRAM_URL',
    standIn: 'ws://HOST',
    real: 'https://api.deepgram.com/v1',
    isUsers: false,
  },
  keys: () => ['DEEPGRAM_API_KEY'],
  errorBody,
};
