import { fromMs } from '../clock/samples.ts';
import { alignRecording } from '../listening/aligning/align.ts';
import { splitWords } from '../text/words.ts';
import type { Span } from '../trace/notes.ts';
import { speak } from '../tts-fake/voice.ts';

const BETWEEN_LINES = { pause: fromMs(200) };

/** Finds lines that have no times by aligning the recording with a synthetic reading of them all. */
export function timesBySound(texts: readonly string[], pcm: Int16Array): Span[] {
  // The fastest voice, since it reads the whole call.
  const reading = speak(
    texts.flatMap((text) => [text, BETWEEN_LINES]),
    { voice: 'kal16' },
  );
  const { words } = alignRecording(pcm, reading);
  let next = 0;
  return texts.map((text) => {
    const { start } = words[next]!;
    next += splitWords(text).length;
    return { start, end: words[next - 1]!.end };
  });
}
