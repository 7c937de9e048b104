import { type Clock, sleep } from '../clock/clock.ts';
import type { Voice } from '../contracts/parts.ts';
import type { Utterance } from '../contracts/speech.ts';
import type { TtsSettings } from '../scenario/schema/tts.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import type { Recorder } from '../trace/recorder.ts';
import { speak } from '../tts-fake/voice.ts';

interface VoiceContext {
  readonly clock: Clock;
  readonly trace: Recorder;
  /** The `tts` key of the line that started last. */
  readonly lineFaults: () => Turn['tts'];
  readonly onSpeech: (speech: number, utterance: Utterance) => void;
}

/** The voice that an agent is handed: the same speech as the caller's, with the scenario's faults. */
export function createAgentVoice(settings: TtsSettings, context: VoiceContext): Voice {
  const { clock, trace } = context;
  let requests = 0;
  return {
    async say(text) {
      const speech = ++requests;
      const { latency = 0, fault } = { ...settings, ...context.lineFaults() };
      trace.note({ note: 'speech_requested', speech, text });
      if (latency > 0) await sleep(clock, latency);
      trace.note({ note: 'speech_ready', speech, fault });
      if (fault === 'fails') throw new Error('the voice failed, as the scenario asked');
      const utterance = speak([text], settings);
      if (fault === 'silent') return { words: utterance.words, pcm: new Int16Array(utterance.pcm.length) };
      context.onSpeech(speech, utterance);
      // A copy, so that an agent which edits the audio in place cannot change the cache or what the ear expects.
      return { words: utterance.words, pcm: utterance.pcm.slice() };
    },
  };
}
