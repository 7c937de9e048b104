import type { Samples } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { OwnModel } from '../../recordings/own-model.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { keptParts } from '../../scenario/parts.ts';
import { vendorLatency } from '../../stt-fake/latency.ts';
import { MODEL_HOST } from '../../vendors/hosts.ts';

/** What Python is told of a call. Durations are in seconds, as its frameworks take them. A key left out is absent. */
export function settingsFor(call: HostedCall, module: string, model: OwnModel | undefined): object {
  const { scenario, clock, userdata, timezone, caller } = call;
  const { endpointing, interruption } = scenario;
  const { metadata } = scenario.agent;
  const placeholders = Object.entries(model?.placeholders() ?? {}).filter(([name]) => !process.env[name]);
  return {
    module,
    isEntry: scenario.agent.entry !== undefined,
    modelHost: MODEL_HOST.source,
    jobMetadata: typeof metadata === 'object' ? JSON.stringify(metadata) : (metadata ?? ''),
    label: scenario.label ?? call.id,
    metadata,
    runner: scenario.agent.runner,
    sttLatency: seconds(usualSttLatency(call)),
    cwd: process.cwd(),
    environment: { ...process.env, ...Object.fromEntries(placeholders), ORT_DISABLE_TELEMETRY: '1' },
    keptLiveKitNames: call.plan.isOffline ? scenario.required_env : null,
    clock: clock.kind,
    now: clock.now(),
    epochMs: call.now.getTime(),
    seed: clock.kind === 'virtual' ? Math.floor(call.random('python')() * 2 ** 32) : null,
    timeout: seconds(scenario.timeout),
    userdata,
    timezone,
    caller,
    own: keptParts(call.plan),
    model: model?.mode ?? null,
    tools: Object.fromEntries(
      Object.keys(scenario.tools).map((name) => [name, call.parts.tools.status(name)]),
    ),
    maxHandoffs: scenario.max_handoffs,
    endpointing: {
      ...endpointing,
      min_delay: seconds(endpointing.min_delay),
      max_delay: seconds(endpointing.max_delay),
    },
    interruption: {
      min_words: interruption.min_words,
      min_duration: seconds(interruption.min_duration),
      false_timeout: seconds(interruption.false_timeout),
    },
  };
}

/** What the simulated STT takes on a line with no fault. */
function usualSttLatency({ plan: { stt } }: HostedCall): Samples | undefined {
  if (stt.kind === 'kept') return undefined;
  const { latency } = stt.settings;
  return typeof latency === 'number' ? latency : vendorLatency(latency, 0.99);
}

function seconds(duration: Samples | undefined): number | undefined {
  return duration === undefined ? undefined : duration / RATE_HZ;
}
