import { planOf } from '../../call/plan.ts';
import { toMs } from '../../clock/samples.ts';
import {
  type KeyValues,
  livekitCode,
  OLDER_ARGUMENTS,
  pipecatCode,
} from '../../endpointing/framework-options.ts';
import { turnTakingOf } from '../../endpointing/profiles.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import type { TurnSettings } from '../../trace/turn-settings.ts';

/** Recommended values as one framework's code states them. */
export interface FrameworkOptions {
  readonly framework: string;
  readonly code: string;
  readonly note: string | null;
}

/**
 * `ran` are the settings of the calls that were made with these values. The built-in agent has none, and gets
 * the options of the framework that its profile models.
 */
export function frameworkOptions(
  values: KeyValues,
  testCase: Case,
  ran: readonly TurnSettings[],
): FrameworkOptions[] {
  const { endpointing } = scenarioOf(testCase);
  const profile = planOf(testCase).agent.kind === 'builtin' ? (endpointing.profile ?? 'livekit') : null;
  const vadStopMs = toMs(turnTakingOf({ endpointing: { profile: 'pipecat' }, interruption: {} }).vadSilence);
  const agents = [
    ...ran,
    ...(profile === 'livekit'
      ? [{ framework: 'livekit-node' } as const, { framework: 'livekit-python' } as const]
      : []),
    ...(profile === 'pipecat' ? [{ framework: 'pipecat', detection: 'timeout', vadStopMs } as const] : []),
  ];
  const options = agents.map((agent): FrameworkOptions => {
    if (agent.framework !== 'pipecat') {
      const isNode = agent.framework === 'livekit-node';
      const code = livekitCode(values, agent.framework);
      return {
        framework: isNode ? 'LiveKit Node' : 'LiveKit Python',
        code,
        note: isNode || profile ? null : OLDER_ARGUMENTS,
      };
    }
    const delayMs = Number(values['endpointing.min_delay']);
    const note =
      agent.detection === 'timeout' && delayMs > agent.vadStopMs
        ? `That is ${delayMs} ms less the VAD's stop_secs of ${agent.vadStopMs / 1000}.`
        : agent.detection === 'model' && delayMs >= 0
          ? 'The turn analyzer stays, and is asked once the VAD has stopped.'
          : null;
    return { framework: 'Pipecat', code: pipecatCode(values, agent), note };
  });
  const distinct = new Map(options.map((each) => [each.code, each]));
  distinct.delete('');
  return [...distinct.values()];
}
