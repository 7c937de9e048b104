import type { llm } from '@livekit/agents';
import { configError } from '../../errors/errors.ts';
import type { Dialogue } from '../../llm-fake/dialogue.ts';
import { RealtimeModel } from '../../realtime/model.ts';
import { openRealtimeSession } from './realtime-session.ts';
import type { Rig } from './rig.ts';

/** As OpenAI's plugin has them. */
const USUAL_CAPABILITIES: llm.RealtimeCapabilities = {
  messageTruncation: true,
  turnDetection: true,
  userTranscription: true,
  autoToolReplyGeneration: false,
  audioOutput: true,
  manualFunctionCalls: true,
  midSessionChatCtxUpdate: true,
  midSessionInstructionsUpdate: true,
  midSessionToolsUpdate: true,
};

/** Puts the simulated realtime model behind a vendor's class, which goes on declaring what it would. */
export class RealtimeModels {
  readonly #rig: Rig;
  readonly #simulated: RealtimeModel;
  readonly #adopted = new WeakSet<object>();

  constructor(rig: Rig, dialogue: Dialogue) {
    this.#rig = rig;
    this.#simulated = new RealtimeModel(rig.call, dialogue);
  }

  has(model: object): boolean {
    return this.#adopted.has(model);
  }

  /** False for a full-duplex model, which takes no turns. */
  adopt(model: llm.RealtimeModel, name?: string): boolean {
    const rig = this.#rig;
    if (this.has(model)) return true;
    const Duplex = rig.sdk.agents.llm.DuplexRealtimeAdapter as typeof llm.DuplexRealtimeAdapter | undefined;
    if (model.capabilities.supportsOverlappingSpeech || (Duplex && model instanceof Duplex)) return false;
    this.#adopted.add(model);
    rig.patch(model, 'session', () => openRealtimeSession(rig, this.#simulated, model));
    rig.patch(model, 'close', async () => {});
    if (name) rig.replaced(`realtime model ${name}`, 'the simulated one');
    return true;
  }

  /** For a module. */
  part(given?: llm.RealtimeModel): llm.RealtimeModel {
    if (this.#rig.call.plan.llm.kind === 'kept') {
      if (given) return given;
      throw configError('the scenario says llm: own, so realtime() needs your model as its argument');
    }
    const model = given ?? this.#plainModel();
    this.adopt(model, given?.constructor.name);
    return model;
  }

  #plainModel(): llm.RealtimeModel {
    class Model extends this.#rig.sdk.agents.llm.RealtimeModel {
      get model(): string {
        return 'audiosim';
      }

      session(): never {
        throw configError('the model from realtime() belongs to one call: ask for it in each');
      }

      async close(): Promise<void> {}
    }
    return new Model(USUAL_CAPABILITIES);
  }
}
