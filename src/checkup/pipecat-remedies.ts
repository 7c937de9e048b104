import type { CaseResult } from '../artifact/run.ts';
import { inUnitsOf, pipecatCode } from '../endpointing/framework-options.ts';
import type { PipecatSettings } from '../trace/turn-settings.ts';
import { ENERGY_VAD, PATIENT, PATIENT_MS, type Remedy } from './remedy.ts';

/** In the names of pipecat-ai 1.14. A kind that is left out gets its general advice. */
export function pipecatRemedy(kind: number, now: PipecatSettings, result: CaseResult): Remedy | undefined {
  const seconds = (ms: number) => inUnitsOf(now, ms);
  const withWords = (count: number) =>
    `UserTurnStrategies(start=[${pipecatCode({ 'interruption.min_words': count }, now)}])`;
  const askForWords = (count: number, rest = ''): Remedy | undefined =>
    now.minWords >= count
      ? undefined
      : {
          text: `Ask for ${count === 1 ? 'a word' : `${count} words`} before a barge-in counts: ${withWords(count)}, now ${now.minWords || 'any sound'}.${rest}`,
          set: [`interruption.min_words=${count}`],
        };
  const afterStt = (what: string): Remedy => ({
    text: `Pipecat has no option for this. In a FrameProcessor after the STT, ${what}.`,
  });

  if (
    [10, 11, 15, 16].includes(kind) &&
    now.mutes.length > 0 &&
    (kind === 10 || now.mutes.includes('AlwaysUserMuteStrategy'))
  )
    return {
      text: `Pipecat discards what a muted caller says. Take ${now.mutes.join(' or ')} out of user_mute_strategies.`,
    };
  if ([11, 15, 16].includes(kind) && !now.isInterruptible)
    return { text: 'Interruptions are off. Set enable_interruptions=True on the start strategies.' };
  switch (kind) {
    case 1: {
      if (now.detection === 'timeout') {
        const code = pipecatCode({ 'endpointing.min_delay': PATIENT_MS }, now);
        return {
          text: `Use Smart Turn (TurnAnalyzerUserTurnStopStrategy), or wait longer: ${code}, now ${seconds(now.speechTimeoutMs)}.`,
          set: PATIENT,
        };
      }
      if (now.detection === 'other')
        return {
          text: 'The STT or a strategy of your own ends your turns: lengthen its wait while you ask for a number.',
        };
      if (result.turns[0]?.commits[0]?.reason === 'max_delay')
        return {
          text: `The turn analyzer expected more, and its time ran out: ${pipecatCode({ 'endpointing.max_delay': 3200 }, now)}.`,
          set: ['endpointing.max_delay=3200ms'],
        };
      const code = pipecatCode({ 'endpointing.min_delay': PATIENT_MS }, { ...now, vadStopMs: PATIENT_MS });
      return {
        text: `The turn analyzer took the first digits for a finished line. Ask it later: ${code}, now ${seconds(now.vadStopMs)}. That slows every reply, so a VADParamsUpdateFrame can set it just while you ask for a number.`,
        set: PATIENT,
      };
    }
    case 4:
      return now.detection === 'other'
        ? undefined
        : {
            text: `Pipecat waits ${seconds(now.sttP99Ms)} s for a final, the STT's ttfs_p99_latency. If its finals can be this late, give the service ttfs_p99_latency=${seconds(Math.max(PATIENT_MS, 2 * now.sttP99Ms))}.`,
          };
    case 5:
      return afterStt('drop the words of a TranscriptionFrame that an earlier one already covers');
    case 6:
      return {
        text: 'In a FrameProcessor after the STT, push the last interim as a TranscriptionFrame when none has come 2 s after the end of speech. To ask the caller again instead, give empty_user_turn an idle_prompt.',
      };
    case 7:
      return {
        text: 'Put the STT in a ServiceSwitcher with a second one and ServiceSwitcherStrategyFailover.',
      };
    case 8:
      return afterStt(
        'drop a transcript unless a VADUserStartedSpeakingFrame came before it. That also drops a word too quiet for the VAD (kind 9)',
      );
    case 9:
      return {
        text: 'Keep TranscriptionUserTurnStartStrategy among the start strategies, or lower min_volume and confidence in VADParams.',
      };
    case 11:
    case 15:
      if (now.minWords > 1)
        return {
          text: `Ask for fewer words before a barge-in counts: ${withWords(1)}, now ${now.minWords}.`,
          set: ['interruption.min_words=1'],
        };
      return now.vadStartMs > 200
        ? {
            text: `Stop sooner: VADParams(start_secs=0.2), now ${seconds(now.vadStartMs)}.`,
            set: ['interruption.min_duration=200ms'],
          }
        : undefined;
    case 12:
      return {
        text: 'Cancelling the pipeline drops the words that the STT still holds. If you keep transcripts, wait a second in on_client_disconnected before you cancel.',
      };
    case 13:
      return askForWords(1, ' Pipecat never resumes a reply.');
    case 14:
      return askForWords(3);
    case 17:
      return {
        text: 'Put the TTS in a ServiceSwitcher with a second voice and ServiceSwitcherStrategyFailover. It acts on errors, so treat a reply of silence as one.',
      };
    case 20:
      return askForWords(
        1,
        " That helps only while your STT does not transcribe the echo: the cure is echo cancellation on the caller's side or at the gateway.",
      );
    case 22:
      return {
        text: 'Pipecat counts silence in frames, so when they stop only user_turn_stop_timeout ends a turn that the analyzer doubts. Lower it in LLMUserAggregatorParams, or have the client send silence.',
      };
    case 24:
    case 25:
      return now.vad === 'simulated' ? { text: ENERGY_VAD, set: ['endpointing.vad=silero'] } : undefined;
    default:
      return undefined;
  }
}
