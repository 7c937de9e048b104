import { configError } from '../errors/errors.ts';
import type { LiveKitSettings, PipecatSettings, TurnSettings } from '../trace/turn-settings.ts';

/** Values of the scenario's turn-taking keys. A duration is a number of milliseconds. */
export type KeyValues = Readonly<Record<string, number | string>>;

/** From `turnHandling` in @livekit/agents 1.9 and `turn_handling` in livekit-agents 1.8. */
const LIVEKIT = [
  { key: 'endpointing.min_delay', node: 'minDelay', python: 'min_delay' },
  { key: 'endpointing.max_delay', node: 'maxDelay', python: 'max_delay' },
  { key: 'interruption.min_duration', node: 'minDuration', python: 'min_duration' },
  { key: 'interruption.min_words', node: 'minWords', python: 'min_words', isCount: true },
  {
    key: 'interruption.false_timeout',
    node: 'falseInterruptionTimeout',
    python: 'false_interruption_timeout',
  },
];

/** Given `turn_handling`, livekit-agents 1.8 drops these without a word. */
export const OLDER_ARGUMENTS =
  'turn_handling replaces older arguments such as turn_detection and preemptive_generation: move those into it.';

/** Empty if no key is an option of the session. */
export function livekitCode(values: KeyValues, framework: LiveKitSettings['framework']): string {
  const isNode = framework === 'livekit-node';
  const groups = ['endpointing', 'interruption'].flatMap((group) => {
    const entries = LIVEKIT.filter(({ key }) => key.startsWith(group) && key in values)
      .map(({ key, node, python, isCount }) =>
        isNode
          ? `${node}: ${values[key]}`
          : `"${python}": ${isCount ? values[key] : seconds(Number(values[key]))}`,
      )
      .join(', ');
    if (!entries) return [];
    return isNode ? `${group}: { ${entries} }` : `"${group}": {${entries}}`;
  });
  if (groups.length === 0) return '';
  return isNode
    ? `new voice.AgentSession({ turnHandling: { ${groups.join(', ')} } })`
    : `AgentSession(turn_handling={${groups.join(', ')}})`;
}

/**
 * What the adapter made of the keys, in pipecat-ai 1.14. `ran` are the settings of a call that was made with
 * them. Pipecat's timers start once the VAD has stopped, and an analyzer is asked at that moment.
 */
export function pipecatCode(
  values: KeyValues,
  ran: Pick<PipecatSettings, 'detection' | 'vadStopMs'>,
): string {
  const { detection, vadStopMs } = ran;
  const minMs = Number(values['endpointing.min_delay']);
  const maxMs = Number(values['endpointing.max_delay']);
  const onsetMs = Number(values['interruption.min_duration']);
  const words = values['interruption.min_words'];
  const vad = [
    onsetMs >= 0 && `start_secs=${seconds(onsetMs)}`,
    minMs <= vadStopMs && `stop_secs=${seconds(minMs)}`,
  ].filter(Boolean);
  const afterVad = (ms: number) => seconds(Math.max(0, ms - vadStopMs));
  return [
    detection === 'timeout' &&
      minMs >= 0 &&
      `SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=${afterVad(minMs)})`,
    detection === 'model' && maxMs >= 0 && `SmartTurnParams(stop_secs=${afterVad(maxMs)})`,
    Number(words) > 0 && `MinWordsUserTurnStartStrategy(min_words=${words})`,
    vad.length > 0 && `VADParams(${vad.join(', ')})`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Names that mean just what a key does, in lower case and without underscores. */
const SAME: Readonly<Record<string, string>> = {
  mindelay: 'endpointing.min_delay',
  minendpointingdelay: 'endpointing.min_delay',
  maxdelay: 'endpointing.max_delay',
  maxendpointingdelay: 'endpointing.max_delay',
  minduration: 'interruption.min_duration',
  mininterruptionduration: 'interruption.min_duration',
  startsecs: 'interruption.min_duration',
  minwords: 'interruption.min_words',
  mininterruptionwords: 'interruption.min_words',
  falseinterruptiontimeout: 'interruption.false_timeout',
};

const UNREACHED =
  'has no scenario key: put each value in a copy of the file, and compare them with "audiosim probe --agent"';

/** Names whose meaning depends on the agent, or that no key sets. */
const EXPLAINED: Readonly<Record<string, string>> = {
  stopsecs:
    "is two settings in Pipecat. For the VAD's, beside Smart Turn, vary endpointing.min_delay, which sets it. " +
    "For Smart Turn's own, vary endpointing.max_delay, which is the two added up",
  userspeechtimeout: "is endpointing.min_delay less the VAD's stop_secs: vary endpointing.min_delay",
  minsilenceduration:
    "is the VAD's, and endpointing.min_delay counts from the end of speech, so it includes it: vary endpointing.min_delay",
  ttfsp99latency: UNREACHED,
  userturnstoptimeout: UNREACHED,
  aecwarmupduration: UNREACHED,
  activationthreshold: UNREACHED,
};

/** The scenario key for what may be a framework's name, such as `turn_handling.endpointing.minDelay`. */
export function scenarioKeyOf(name: string, origin: string): string {
  // An agent's own data may use any name.
  if (/^(userdata|tools|agent|caller|llm)\./.test(name)) return name;
  const plain = name.split('.').at(-1)!.replaceAll('_', '').toLowerCase();
  if (Object.hasOwn(EXPLAINED, plain)) throw configError(`${origin} ${name}  ${EXPLAINED[plain]}`);
  return Object.hasOwn(SAME, plain) && !name.startsWith('transports.') ? SAME[plain]! : name;
}

/** A time as the framework's own options take it. */
export function inUnitsOf({ framework }: TurnSettings, ms: number): number {
  return framework === 'livekit-node' ? ms : seconds(ms);
}

function seconds(ms: number): number {
  return Number((ms / 1000).toPrecision(12));
}
