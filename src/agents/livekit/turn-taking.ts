import type { inference, voice } from '@livekit/agents';
import { type Samples, toMs } from '../../clock/samples.ts';
import { AudiosimError, configError, infraError, messageOf } from '../../errors/errors.ts';
import { fromBytes } from '../../pcm/frames.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { AGENT_TURN_HANDLING, DETECTOR_EXECUTOR, INTERRUPTION_DETECTION } from './internals.ts';
import { CLOUD_ONLY, type Rig } from './rig.ts';
import { builtInsOf, isAudioDetector, localDetector, setTurnHandling } from './versions.ts';

type Detection = NonNullable<voice.AgentSession['turnDetection']>;
type TextDetector = Extract<Detection, { predictEndOfTurn: unknown }>;

interface LocalModel {
  initEot(): void;
  predict(pcm: Int16Array): Promise<number>;
}

/** Below this a scripted `end_of_turn` means that the caller will go on. */
const UNLIKELY = 0.5;
const WITHOUT_DETECTOR = 'set endpointing.turn_detector to none or scripted';
/** The SDK's local detector refuses a VAD that reports silence sooner. */
const LEAST_SILENCE_MS = 250;

/** The plugin's detectors whose model has not been downloaded, with their names. */
export const DETECTORS_WITHOUT_MODEL = new WeakMap<object, string>();

export function refuseOtherProfiles({ endpointing: { profile } }: Scenario): void {
  if (profile === undefined || profile === 'livekit') return;
  throw configError(
    `endpointing.profile: ${profile} is a model for the built-in agent, and a LiveKit session takes turns ` +
      'in its own way. Remove the key.',
  );
}

/** Lays the scenario's `endpointing` and `interruption` keys over the session's and each agent's settings. */
export class TurnTaking {
  readonly #rig: Rig;
  readonly #session: voice.AgentSession;
  readonly #delays: { minDelay?: number; maxDelay?: number };

  constructor(rig: Rig, session: voice.AgentSession) {
    const { endpointing, interruption } = rig.call.scenario;
    this.#rig = rig;
    this.#session = session;
    this.#delays = stated({ minDelay: ms(endpointing.min_delay), maxDelay: ms(endpointing.max_delay) });
    const turnDetection = this.#replacementFor(session.turnDetection);
    // A stand-in for the plugin would bring shorter default delays.
    const { endpointing: own } = session.sessionOptions.turnHandling;
    const kept = DETECTORS_WITHOUT_MODEL.has(Object(session.turnDetection) as object) ? own : {};
    setTurnHandling(session, { turnHandling: { endpointing: { ...kept, ...this.#delays }, turnDetection } });
    if (typeof session.updateOptions === 'function') this.#keepDelays();
    // The SDK reads these from the session alone.
    Object.assign(
      session.sessionOptions.turnHandling.interruption,
      stated({
        minDuration: ms(interruption.min_duration),
        minWords: interruption.min_words,
        falseInterruptionTimeout: ms(interruption.false_timeout),
        resumeFalseInterruption: interruption.false_timeout === undefined ? undefined : true,
      }),
    );
    const { minWords } = session.sessionOptions.turnHandling.interruption;
    rig.call.trace.note({ note: 'turn_taking', minWords });
    if (session.interruptionDetection === 'adaptive') this.#noteAdaptive();
    INTERRUPTION_DETECTION.patch(rig, session, 'vad');
  }

  /** Runs before the agent takes over. */
  prepare(agent: voice.Agent): void {
    const own = agent.turnHandling;
    if (own?.interruption?.mode === 'adaptive') this.#noteAdaptive();
    if (own) {
      AGENT_TURN_HANDLING.patch(this.#rig, agent, {
        ...own,
        endpointing: { ...own.endpointing, ...this.#delays },
        turnDetection: own.turnDetection && (this.#replacementFor(own.turnDetection) ?? own.turnDetection),
      });
    }
    this.#ready(agent.turnHandling?.turnDetection ?? this.#session.turnDetection);
  }

  #ready(detection: Detection | undefined): void {
    if (typeof detection !== 'object' || !this.#rig.isNew(detection)) return;
    if (isAudioDetector(this.#rig.sdk, detection)) this.#runLocally(detection);
    else if ('predictEndOfTurn' in detection) this.#failWhenItThrows(detection);
  }

  /** A stated delay also wins over one that the agent sets in the middle of the call. */
  #keepDelays(): void {
    const update = this.#session.updateOptions.bind(this.#session);
    this.#rig.patch(this.#session, 'updateOptions', (options) => {
      const turnHandling = { ...options?.turnHandling };
      turnHandling.endpointing &&= { ...turnHandling.endpointing, ...this.#delays };
      const asked = turnHandling.turnDetection ?? options?.turnDetection;
      const detection = this.#standInFor(asked) ?? asked;
      if (detection) this.#ready((turnHandling.turnDetection = detection));
      update({ ...options, turnHandling });
    });
  }

  #replacementFor(current: Detection | undefined): Detection | undefined {
    const { call, sdk } = this.#rig;
    switch (call.scenario.endpointing.turn_detector) {
      case 'none':
        return 'vad';
      case 'scripted':
        return this.#scripted();
      case 'own': {
        const runsHere = typeof current === 'object' && !(isAudioDetector(sdk, current) && inCloud(current));
        return runsHere ? this.#standInFor(current) : localDetector(sdk);
      }
      default:
        return this.#standInFor(current);
    }
  }

  #scripted(): TextDetector {
    return {
      model: 'scripted',
      provider: 'audiosim',
      supportsLanguage: async () => true,
      unlikelyThreshold: async () => UNLIKELY,
      predictEndOfTurn: async () => this.#rig.call.parts.stt.endOfTurn(),
    };
  }

  /** For an entry's detector that cannot run here. */
  #standInFor(detector: Detection | null | undefined): Detection | undefined {
    const { sdk } = this.#rig;
    const isInCloud = this.#rig.isEntry && isAudioDetector(sdk, detector) && inCloud(detector);
    const name = isInCloud ? detector.model : DETECTORS_WITHOUT_MODEL.get(Object(detector) as object);
    if (!name) return undefined;
    const { vad } = this.#session;
    const canRun =
      builtInsOf(sdk).TurnDetector && vad && (vad.minSilenceDuration ?? LEAST_SILENCE_MS) >= LEAST_SILENCE_MS;
    const why = isInCloud ? CLOUD_ONLY : "its model is not downloaded: run the agent's download-files";
    this.#rig.replaced(
      `turn detector ${name}`,
      canRun ? "LiveKit's local v1-mini" : 'the scripted detector',
      why,
    );
    return canRun ? localDetector(sdk) : this.#scripted();
  }

  #noteAdaptive(): void {
    if (this.#rig.isEntry) this.#rig.replaced('adaptive interruption', 'interruption by VAD', CLOUD_ONLY);
    else
      this.#rig.call.log(
        'adaptive interruption runs in LiveKit Cloud, so this call interrupts by VAD instead',
      );
  }

  /** Stands in for the worker's inference process. */
  #runLocally(detector: inference.TurnDetector): void {
    const { call, sdk } = this.#rig;
    if (inCloud(detector)) {
      throw configError(
        `the turn detector ${detector.model} runs in LiveKit Cloud. ` +
          `Set endpointing.turn_detector: own for the SDK's local model, or ${WITHOUT_DETECTOR}.`,
      );
    }
    let model: LocalModel;
    try {
      model = sdk.require('@livekit/local-inference') as LocalModel;
      model.initEot();
    } catch (error) {
      throw cannotRun(error);
    }
    DETECTOR_EXECUTOR.patch(this.#rig, detector, {
      doInference: async (_method, { pcm }) => {
        try {
          const prediction = model.predict(fromBytes(Buffer.from(pcm, 'base64')));
          return {
            probability: await call.clock.hold('the turn detector', prediction),
            inferenceDurationMs: 0,
          };
        } catch (error) {
          call.fail(cannotRun(error));
          throw error;
        }
      },
    });
  }

  /** The SDK would log the error and take the turn as ended. */
  #failWhenItThrows(detector: TextDetector): void {
    const predict = detector.predictEndOfTurn.bind(detector);
    this.#rig.patch(detector, 'predictEndOfTurn', async (...args) => {
      try {
        return await predict(...args);
      } catch (error) {
        this.#rig.call.fail(cannotRun(error));
        throw error;
      }
    });
  }
}

function inCloud(detector: inference.TurnDetector): boolean {
  return !detector.model.endsWith('-mini');
}

function cannotRun(error: unknown): Error {
  if (error instanceof AudiosimError) return error;
  const [why] = messageOf(error).split('\n');
  const message = `the session's turn detector cannot run (${why}). Repair it, or ${WITHOUT_DETECTOR}.`;
  return infraError(message, error);
}

function ms(duration: Samples | undefined): number | undefined {
  return duration === undefined ? undefined : toMs(duration);
}

function stated<Settings extends object>(settings: Settings): Partial<Settings> {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)) as Settings;
}
