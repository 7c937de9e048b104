// What a scenario's keys mean for a realtime model: each takes effect, or is refused by name.
import { configError } from '../errors/errors.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import type { Context } from './context.ts';
import { LONGEST_SILENCE } from './detection.ts';
import type { Detection, Settings } from './messages.ts';

/** With the value at which each does nothing. The STT's other keys delay the transcript, or change the words. */
const STREAM_FAULTS = { finals: 'normal', interims: 'normal', eager: undefined, disconnect: false };

function refuse(key: string | undefined, why: string): void {
  if (key) throw configError(`${key} cannot apply to this agent: ${why}`);
}

function streamFaultIn(stt: object | undefined, path: string): string[] {
  const harmless: Record<string, unknown> = STREAM_FAULTS;
  return Object.entries(stt ?? {}).flatMap(([key, value]) =>
    key in harmless && value !== undefined && value !== harmless[key] ? `${path}.${key}` : [],
  );
}

/** Before a session opens. */
export function refuseStreamKeys({ scenario, plan }: Pick<Context, 'scenario' | 'plan'>): void {
  const instead = 'Remove the key, or say llm: own to call the real model.';
  if (plan.stt.kind === 'kept')
    return refuse('stt: own', `its realtime model is simulated, and hears with audiosim's STT. ${instead}`);
  const keys = scenario.turns.flatMap((line, index) => [
    ...streamFaultIn(line.stt, `turns.${index}.stt`),
    ...(line.phantom === undefined ? [] : [`turns.${index}.phantom`]),
  ]);
  refuse(
    [...streamFaultIn(plan.stt.settings, 'stt'), ...keys][0],
    'it is a fault of a streaming STT, and a realtime model hears the audio itself. Remove the key.',
  );
}

/** Once the session's settings have settled, as they have by its first turn. */
export function refuseUnusedKeys(
  { scenario, plan }: Pick<Context, 'scenario' | 'plan'>,
  now: Settings,
): void {
  if (now.speaks && plan.tts.kind === 'kept')
    refuse('tts: own', "its realtime model is simulated, and speaks with audiosim's voice. Remove the key.");
  const reported = scenario.turns.findIndex(({ transcript }) => transcript !== undefined);
  if (!now.transcribes && reported >= 0)
    refuse(`turns.${reported}.transcript`, 'it does not ask its realtime model for transcripts.');
  const judged = scenario.turns.findIndex((line) => line.end_of_turn !== undefined);
  if (judged >= 0 && now.detection?.longestSilence === undefined)
    refuse(`turns.${judged}.end_of_turn`, 'with a realtime model, only its semantic VAD reads that key.');
  if (!now.detection) return;
  const [key] = Object.entries(scenario.interruption).find(([, value]) => value !== undefined) ?? [];
  refuse(key && `interruption.${key}`, 'its realtime model decides what a barge-in is. Remove the key.');
  if (scenario.endpointing.max_delay !== undefined && now.detection.longestSilence === undefined)
    refuse('endpointing.max_delay', 'its realtime model ends turns by silence alone. Remove the key.');
}

/** The scenario's `endpointing`, laid over the session's own. */
export function withEndpointing(own: Detection, { endpointing }: Scenario): Detection {
  const { turn_detector: detector, min_delay: silence, max_delay: longest } = endpointing;
  const isSemantic = detector === 'scripted' || (detector !== 'none' && own.longestSilence !== undefined);
  return {
    ...own,
    silence: silence ?? own.silence,
    isSilenceKnown: own.isSilenceKnown || silence !== undefined,
    longestSilence: isSemantic ? (longest ?? own.longestSilence ?? LONGEST_SILENCE.medium) : undefined,
  };
}
