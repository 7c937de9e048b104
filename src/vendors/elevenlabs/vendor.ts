import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { convert, convertWithTimestamps, errorBody } from './convert.ts';
import { multiStreamInput, streamInput } from './stream-input.ts';

const VOICE = '/text-to-speech/{voice}';

export const elevenlabs: Vendor = {
  name: 'elevenlabs',
  plugins: { tts: "ElevenLabs'" },
  hosts: HOSTS.elevenlabs,
  routes: {
    [VOICE]: { part: 'tts', post: convert },
    [`${VOICE}/stream`]: { part: 'tts', post: convert },
    [`${VOICE}/with-timestamps`]: { part: 'tts', post: convertWithTimestamps(false) },
    [`${VOICE}/stream/with-timestamps`]: { part: 'tts', post: convertWithTimestamps(true) },
    [`${VOICE}/stream-input`]: { part: 'tts', stream: streamInput },
    [`${VOICE}/multi-stream-input`]: { part: 'tts', stream: multiStreamInput },
    '/speech-to-text': { part: 'stt' },
    '/speech-to-text/realtime': { part: 'stt' },
  },
  // LiveKit's plugins read the shorter name.
  keys: () => ['ELEVENLABS_API_KEY', 'ELEVEN_API_KEY'],
  errorBody,
};
