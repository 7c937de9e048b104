import type { CaseResult } from '../artifact/run.ts';
import { inUnitsOf, livekitCode } from '../endpointing/framework-options.ts';
import type { LiveKitSettings } from '../trace/turn-settings.ts';
import { ENERGY_VAD, PATIENT, PATIENT_MS, type Remedy } from './remedy.ts';

/** In the names of @livekit/agents 1.9 and livekit-agents 1.8. A kind that is left out gets its general advice. */
export function livekitRemedy(kind: number, now: LiveKitSettings, result: CaseResult): Remedy | undefined {
  const isNode = now.framework === 'livekit-node';
  const name = (python: string) =>
    isNode ? python.replace(/_(.)/g, (_, next: string) => next.toUpperCase()) : python;
  const [on, off, none] = isNode ? ['true', 'false', 'null'] : ['True', 'False', 'None'];
  const option = (path: string) => name(`turn_handling.${path}`);
  const change = (key: string, value: number, was: number) =>
    `${livekitCode({ [key]: value }, now.framework)}, now ${key.endsWith('words') ? was : inUnitsOf(now, was)}`;
  const patient = change('endpointing.min_delay', PATIENT_MS, now.minDelayMs);
  const askForWords = (count: number, rest: string): Remedy | undefined =>
    now.minWords >= count
      ? undefined
      : {
          text: `Ask for ${count === 1 ? 'a word' : `${count} words`} before a barge-in counts: ${change('interruption.min_words', count, now.minWords)}.${rest}`,
          set: [`interruption.min_words=${count}`],
        };
  const inSttNode = (what: string): Remedy => ({
    text: `LiveKit has no option for this. In the agent's ${name('stt_node')}, ${what}.`,
  });

  if ([10, 11, 15, 16].includes(kind) && !now.isInterruptible) {
    return {
      text: `Interruptions are off, so LiveKit plays on and discards what the caller says meanwhile. Set ${option('interruption.enabled')} to ${on}.`,
    };
  }
  switch (kind) {
    case 1: {
      if (result.turns[0]?.commits[0]?.reason === 'max_delay') {
        const text = `The turn detector expected more, and its time ran out: ${change('endpointing.max_delay', 3000, now.maxDelayMs)}.`;
        return { text, set: ['endpointing.max_delay=3s'] };
      }
      if (now.minDelayMs >= PATIENT_MS) return undefined;
      const lead = {
        model: 'The turn detector took the first digits for a finished line. Wait',
        vad: `Add a turn detector (${option('turn_detection')}), or wait`,
        stt: 'The STT ends your turns. Lengthen its own endpointing, or wait',
      }[now.detection as string];
      const text = `${lead} longer: ${patient}. That slows every reply, so ${name('session.update_options')} can set it just while you ask for a number.`;
      return lead ? { text, set: PATIENT } : undefined;
    }
    case 4:
      return now.minDelayMs >= PATIENT_MS
        ? undefined
        : {
            text: `Once it has one final, LiveKit does not wait for another. If your STT's finals can be this late, wait for them: ${patient}.`,
            set: PATIENT,
          };
    case 5:
      return inSttNode('drop the words of a final whose times an earlier final already covers');
    case 6:
      return {
        text: `Give the session a ${name('transcription_timeout')} of ${inUnitsOf(now, 2000)}. On its user_transcription_timeout event call ${name('session.commit_user_turn')}(), which takes the last interim for the final.`,
      };
    case 7:
      return {
        text: 'Wrap the STT in stt.FallbackAdapter with a second one, so that a dropped stream is replaced.',
      };
    case 8:
      return inSttNode(
        `drop a transcript unless ${name('session.user_state')} was "speaking" at its time. That also drops a word too quiet for the VAD (kind 9)`,
      );
    case 10:
      return {
        text:
          now.aecWarmupMs > 0 && result.greeting !== null
            ? `LiveKit discards the caller's audio while the agent first speaks, so that echo cancellation can settle. On a phone line, set the session's ${name('aec_warmup_duration')} to ${none}, now ${inUnitsOf(now, now.aecWarmupMs)}. If the greeting allows no interruptions, allow them too.`
            : `Start the session before any slow work. If the greeting allows no interruptions, allow them, or set ${option('interruption.discard_audio_if_uninterruptible')} to ${off}.`,
      };
    case 13:
      return now.resumes
        ? askForWords(1, '')
        : {
            text: `Go on when no words follow a sound: set ${option('interruption.resume_false_interruption')} to ${on}, with a ${name('false_interruption_timeout')}.`,
            set: ['interruption.false_timeout=2s'],
          };
    case 14: {
      const strip = `LiveKit keeps shorter speech for the next turn, so strip it in ${name('on_user_turn_completed')}.`;
      return (
        askForWords(3, ` ${strip}`) ?? {
          text: `${name('min_words')} is ${now.minWords}, so the reply goes on. ${strip}`,
        }
      );
    }
    case 11:
    case 15:
      if (now.minWords > 1)
        return {
          text: `Ask for fewer words before a barge-in counts: ${change('interruption.min_words', 1, now.minWords)}.`,
          set: ['interruption.min_words=1'],
        };
      return now.minDurationMs > 500
        ? {
            text: `Stop sooner: ${change('interruption.min_duration', 500, now.minDurationMs)}.`,
            set: ['interruption.min_duration=500ms'],
          }
        : undefined;
    case 17:
      return {
        text: `Wrap the TTS in tts.FallbackAdapter with a second voice. It acts on errors, so have the agent's ${name('tts_node')} treat a reply of silence as one.`,
      };
    case 20:
      return askForWords(
        1,
        " That helps only while your STT does not transcribe the echo: the cure is echo cancellation on the caller's side or at the gateway.",
      );
    case 24:
    case 25:
      return now.vad === 'simulated' ? { text: ENERGY_VAD, set: ['endpointing.vad=silero'] } : undefined;
    default:
      return undefined;
  }
}
