import type { Utterance } from '../contracts/speech.ts';
import { AudiosimError, configError } from '../errors/errors.ts';
import { speak } from '../tts-fake/voice.ts';

/** Finds where each word of `text` lies in audio that came with no timings. */
export async function withWordTimes(
  pcm: Int16Array,
  text: string,
  shownAs: string,
  fix: string,
): Promise<Utterance> {
  const { alignRecording } = await import('../listening/aligning/align.ts');
  try {
    return alignRecording(pcm, speak([text], { voice: 'rms' }));
  } catch (error) {
    if (!(error instanceof AudiosimError)) throw error;
    throw configError(`${shownAs}  ${error.message}: ${fix}`);
  }
}
