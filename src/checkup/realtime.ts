// What the checkup can truthfully say of an agent whose model hears and speaks for itself.
import type { CaseOutcome } from '../call/run-case.ts';
import type { RealtimeSettings } from '../trace/turn-settings.ts';
import { type Finding, notRun } from './finding.ts';
import type { Kind } from './kinds.ts';
import { PATIENT, PATIENT_MS, type Remedy } from './remedy.ts';

const PAUSE = 1;
const QUIET_WORD = 9;
const LAST_WORD = 12;
const COUGH = 13;
const BACKCHANNEL = 14;
const VOICE = 17;
const ECHO = 20;
const MUTE = 22;
const KEYS = 24;
const NOISE = 25;
const OF_STT = [4, 5, 6, 7, 8];
const BARGE_INS = [11, 15, 16];

const BY_VENDORS_VAD = "it depends on the realtime model's own VAD, which runs only at the vendor";

/** Another vendor's service runs as OpenAI's, whose defaults and options are not its own. */
function realtimeOf({ realtime, result }: CaseOutcome): RealtimeSettings | undefined {
  const isOther = result.replaced?.some(({ what }) => what.startsWith('realtime service '));
  return realtime && isOther ? { ...realtime, api: 'other', silenceMs: null } : realtime;
}

export function whyExemptAsRealtime({ number }: Kind, plainCall: CaseOutcome): string | undefined {
  const now = realtimeOf(plainCall);
  if (!now) return undefined;
  if (OF_STT.includes(number))
    return 'this is a fault of an STT, and a realtime model hears the audio itself';
  if (number === VOICE && now.speaks)
    return 'this is a fault of a TTS, and the realtime model speaks for itself';
  if (number === LAST_WORD)
    return 'it depends on how soon the vendor transcribes after a hang-up, and on what the agent keeps';
  if (now.detection === 'agent') return undefined;
  if (number === QUIET_WORD || number === NOISE) return BY_VENDORS_VAD;
  if (number !== PAUSE) return undefined;
  if (now.detection === 'semantic')
    return "it depends on the model's semantic VAD, which runs only at the vendor";
  return now.silenceMs === null
    ? "it depends on the vendor's default silence, which audiosim does not know"
    : undefined;
}

/** Withdraws a failure that the stand-in's VAD brought about, where the vendor's may do better. */
export function qualifiedAsRealtime(finding: Finding, kind: Kind, outcome: CaseOutcome): Finding | undefined {
  const now = realtimeOf(outcome);
  if (!now || now.detection === 'agent') return undefined;
  const { number, status, check } = finding;
  if (status !== 'failed' || ['dtmf', 'truncation', 'vendor_errors', undefined].includes(check))
    return finding;
  const isPlainVad = now.detection === 'silence' && now.api !== 'other';
  if (number === COUGH || number === KEYS || (number === BACKCHANNEL && !isPlainVad))
    return notRun(kind, BY_VENDORS_VAD);
  const notes: Record<number, string> = {
    [ECHO]: "The stand-in's VAD took this echo for speech. The vendor's may need a louder one.",
    [MUTE]: 'This needs a client that stops sending audio. A phone line goes on sending silence.',
  };
  return notes[number] ? { ...finding, note: notes[number] } : finding;
}

/** How this agent's code names the model's options. */
function optionsOf({ api }: RealtimeSettings, framework: string | undefined) {
  if (api === 'other') {
    const own = (what: string) => `the model's option for ${what}`;
    return {
      silence: own('silence'),
      off: "turn the model's turn detection off",
      interrupts: `turn on ${own('barge-in')}`,
      deafer: `raise ${own("its VAD's threshold")}`,
    };
  }
  const isCamel = framework === 'livekit-node' || (api === 'gemini' && !framework);
  const name = (snake: string) =>
    isCamel ? snake.replace(/_(.)/g, (_, next: string) => next.toUpperCase()) : snake;
  const [on, none] =
    framework === 'pipecat' || framework === 'livekit-python' ? ['True', 'None'] : ['true', 'null'];
  if (api === 'gemini') {
    const isPipecat = framework === 'pipecat';
    const vad = (key: string) =>
      isPipecat
        ? `GeminiVADParams.${key}`
        : name(`realtime_input_config.automatic_activity_detection.${key}`);
    return {
      silence: vad('silence_duration_ms'),
      off: `set ${vad('disabled')} to ${on}`,
      interrupts: `set ${name('realtime_input_config.activity_handling')} to START_OF_ACTIVITY_INTERRUPTS`,
      deafer: `set ${vad(isPipecat ? 'start_sensitivity' : 'start_of_speech_sensitivity')} to START_SENSITIVITY_LOW`,
    };
  }
  const vad = framework?.startsWith('livekit')
    ? `the RealtimeModel's ${name('turn_detection')}`
    : 'audio.input.turn_detection';
  return {
    silence: `${vad}.silence_duration_ms`,
    off: `set ${vad} to ${framework === 'pipecat' ? 'False' : none}`,
    interrupts: `set ${vad}.interrupt_response to ${on}`,
    deafer: `raise the threshold of a server_vad in ${vad}`,
  };
}

/** A kind that is left out gets its framework's advice. */
export function realtimeRemedy({ number, check }: Finding, outcome: CaseOutcome): Remedy | undefined {
  const now = realtimeOf(outcome);
  if (!now) return undefined;
  if (check === 'truncation')
    return {
      text: 'At a barge-in, send conversation.item.truncate with audio_end_ms set to how much of that item has been played.',
    };
  if (check === 'vendor_errors') return { text: 'Mend the message that the realtime API rejects.' };
  const framework = outcome.turnSettings;
  const echo = "Cancel echo on the caller's side or at the gateway.";
  if (now.detection === 'agent') {
    const hasStt = framework?.framework === 'pipecat' ? framework.sttP99Ms > 0 : framework?.hasInterims;
    if (number === QUIET_WORD)
      return { text: "The model gets only the turns that the agent's VAD finds: lower its threshold." };
    if (number === NOISE) return { text: 'Use a neural VAD, and filter noise before it.' };
    if (hasStt || ![COUGH, BACKCHANNEL, ECHO].includes(number)) return undefined;
    const words =
      'The agent has no words to judge a barge-in by: add an STT, and ask for words before one counts.';
    return { text: number === ECHO ? `${echo} ${words}` : words };
  }
  const options = optionsOf(now, framework?.framework);
  if (BARGE_INS.includes(number)) {
    const clear = 'When the model reports speech, clear the audio that is queued for the caller.';
    return {
      text: now.isInterruptible ? clear : `The model does not stop for the caller: ${options.interrupts}.`,
    };
  }
  const remedies: Record<number, Remedy> = {
    [PAUSE]: {
      text: `The model ends a turn after ${now.silenceMs} ms of silence. Set ${options.silence} to ${PATIENT_MS}. That slows every reply, so prefer a semantic VAD if the vendor has one.`,
      set: PATIENT,
    },
    [BACKCHANNEL]: {
      text: `Any speech stops the model, which has no option for a least number of words. To ask for some, ${options.off}, and take turns in the agent with an STT.`,
    },
    [ECHO]: { text: `${echo} Failing that, ${options.deafer}.` },
    [MUTE]: { text: 'The model times silence by the audio that it gets: send it silence when frames stop.' },
    [KEYS]: { text: 'Take keys from their events, and report each as dtmf_received.' },
  };
  return remedies[number];
}
