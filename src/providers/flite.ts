import { suggest } from '../scenario/schema/values.ts';
import { speechParts } from '../scenario/speech.ts';
import { speak } from '../tts-fake/voice.ts';
import { VOICES } from '../tts-fake/voices.ts';
import type { VoiceProvider } from './provider.ts';

/** The built-in voices. It takes any name, so that a slip is told which ones there are. */
export const flite: VoiceProvider = {
  takes: () => true,
  problems: ({ voice, voiceKey }) =>
    VOICES.some((known) => known === voice)
      ? []
      : [{ path: voiceKey, message: `${String(voice)} is not a voice: ${suggest(String(voice), VOICES)}` }],
  speak: (say, { voice, rate }) => speak(speechParts(say), { voice: String(voice), rate }),
};
