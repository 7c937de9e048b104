import { planOf } from '../../call/plan.ts';
import { toMs } from '../../clock/samples.ts';
import { turnTakingOf } from '../../endpointing/profiles.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import { tidy, type Value } from './axis.ts';

/** Recommended values as one framework's code states them. */
export interface FrameworkOptions {
  readonly framework: string;
  readonly code: string;
  readonly note: string | null;
}

type Values = Readonly<Record<string, Value>>;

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

/** The frameworks are those that the calls used. For the built-in agent, those that its profile models. */
export function frameworkOptions(
  values: Values,
  testCase: Case,
  packages: Readonly<Record<string, string>>,
): FrameworkOptions[] {
  const isBuiltin = planOf(testCase).agent.kind === 'builtin';
  const profile = isBuiltin ? (scenarioOf(testCase).endpointing.profile ?? 'livekit') : null;
  return [
    ('@livekit/agents' in packages || profile === 'livekit') && livekitNode(values),
    ('livekit-agents' in packages || profile === 'livekit') && livekitPython(values),
    ('pipecat-ai' in packages || profile === 'pipecat') && pipecat(values),
  ].filter((options): options is FrameworkOptions => options !== false && options.code !== '');
}

/** The entries of each group of options that has any. */
function livekitGroups(
  values: Values,
  entry: (option: (typeof LIVEKIT)[number], value: number) => string,
): { group: string; entries: string }[] {
  return ['endpointing', 'interruption'].flatMap((group) => {
    const stated = LIVEKIT.filter(({ key }) => key.startsWith(group) && key in values);
    const entries = stated.map((option) => entry(option, Number(values[option.key]))).join(', ');
    return entries ? [{ group, entries }] : [];
  });
}

function livekitNode(values: Values): FrameworkOptions {
  const groups = livekitGroups(values, ({ node }, value) => `${node}: ${value}`)
    .map(({ group, entries }) => `${group}: { ${entries} }`)
    .join(', ');
  const code = groups && `new voice.AgentSession({ turnHandling: { ${groups} } })`;
  return { framework: 'LiveKit Node', code, note: null };
}

function livekitPython(values: Values): FrameworkOptions {
  const groups = livekitGroups(
    values,
    ({ python, isCount }, value) => `"${python}": ${isCount ? value : seconds(value)}`,
  )
    .map(({ group, entries }) => `"${group}": {${entries}}`)
    .join(', ');
  return {
    framework: 'LiveKit Python',
    code: groups && `AgentSession(turn_handling={${groups}})`,
    note: null,
  };
}

/** From pipecat-ai 1.14, where the speech timeout starts only once the VAD has stopped. */
function pipecat(values: Values): FrameworkOptions {
  const stopMs = toMs(turnTakingOf({ endpointing: { profile: 'pipecat' }, interruption: {} }).vadSilence);
  const delayMs = Number(values['endpointing.min_delay']);
  const words = values['interruption.min_words'];
  const onsetMs = Number(values['interruption.min_duration']);
  const vad = [
    onsetMs >= 0 && `start_secs=${seconds(onsetMs)}`,
    delayMs < stopMs && `stop_secs=${seconds(delayMs)}`,
  ];
  const code = [
    delayMs >= 0 &&
      `SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=${seconds(Math.max(0, delayMs - stopMs))})`,
    words !== undefined && `MinWordsUserTurnStartStrategy(min_words=${words})`,
    vad.some(Boolean) && `VADParams(${vad.filter(Boolean).join(', ')})`,
  ];
  const note =
    delayMs >= stopMs
      ? `That is ${delayMs} ms less the VAD's usual stop_secs of ${seconds(stopMs)}. ` +
        `With a turn analyzer in place of the timeout, set stop_secs=${seconds(delayMs)}.`
      : null;
  return { framework: 'Pipecat', code: code.filter(Boolean).join(', '), note };
}

function seconds(ms: number): number {
  return tidy(ms / 1000);
}
