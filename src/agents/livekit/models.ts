import type { inference, llm, stt, tts, VAD, voice } from '@livekit/agents';
import { configError, infraError } from '../../errors/errors.ts';
import { AGENT_VAD, FALLBACKS, NATIVE_VAD } from './internals.ts';
import { createLlm, markReplies } from './llm.ts';
import { Dialogue } from '../../llm-fake/dialogue.ts';
import { notePrompt } from '../../llm-fake/prompt.ts';
import { promptOf } from './chat.ts';
import { RealtimeModels } from './realtime.ts';
import type { Rig } from './rig.ts';
import { createStt, type SimulatedStt } from './stt.ts';
import { createTts } from './tts.ts';
import { createVad } from './vad.ts';
import { builtInsOf } from './versions.ts';

export const KINDS = ['stt', 'llm', 'tts'] as const;
export type Kind = (typeof KINDS)[number];
/** It runs on ONNX Runtime, for which the sandbox holds the clock. */
const SILERO_PLUGIN = 'silero.VAD';

/** The plugins that stand in for the agent's models, and the rules for those that it keeps. */
export class Models {
  readonly stt: SimulatedStt | undefined;
  readonly llm: llm.LLM | undefined;
  readonly tts: tts.TTS | undefined;
  readonly vad: VAD;
  readonly realtime: RealtimeModels;
  readonly #rig: Rig;
  /** One for the call, however many LLMs its agents make. */
  readonly #dialogue: Dialogue;
  readonly #recognisers: SimulatedStt[] = [];

  constructor(rig: Rig) {
    const { plan } = rig.call;
    this.#rig = rig;
    this.#dialogue = new Dialogue(rig.call);
    this.stt = plan.stt.kind === 'kept' ? undefined : createStt(rig);
    this.llm = plan.llm.kind === 'kept' ? undefined : createLlm(rig, this.#dialogue);
    this.tts = plan.tts.kind === 'kept' ? undefined : createTts(rig);
    this.realtime = new RealtimeModels(rig, this.#dialogue);
    this.vad = createVad(rig);
    this.#holdClockForVad();
    // A session warms its LLM's connection up as it is constructed, before it could be refused.
    if (this.llm) rig.patch(rig.sdk.agents.llm.LLM.prototype, 'prewarm', () => {});
  }

  /** Makes the part that works behind a vendor's model, within what that model declares. */
  standInFor(kind: Kind, model: object): stt.STT | llm.LLM | tts.TTS {
    if (kind === 'llm') return createLlm(this.#rig, this.#dialogue);
    if (kind === 'tts') return createTts(this.#rig, model as tts.TTS);
    const recogniser = createStt(this.#rig, model as stt.STT);
    this.#recognisers.push(recogniser);
    return recogniser;
  }

  /** Tells every simulated STT that no more audio follows. */
  flushStreams(): void {
    for (const recogniser of [this.stt, ...this.#recognisers]) recogniser?.flushStreams();
  }

  /** Runs before the agent takes over, and so before any of its models is used. */
  prepare(session: voice.AgentSession, agent: voice.Agent): void {
    this.#check(session, agent, {});
    this.#prepareVad(session, agent);
    markReplies(this.#rig, agent);
    if (typeof agent.updateOptions === 'function') this.#checkUpdates(session, agent);
  }

  #checkUpdates(session: voice.AgentSession, agent: voice.Agent): void {
    const update = agent.updateOptions.bind(agent);
    this.#rig.patch(agent, 'updateOptions', async (changes = {}) => {
      try {
        this.#check(session, agent, changes);
      } catch (error) {
        return this.#rig.call.fail(error);
      }
      return update(changes);
    });
  }

  #check(session: voice.AgentSession, agent: voice.Agent, changes: voice.AgentUpdateOptions): void {
    const current = (kind: Kind) => changes[kind] ?? agent[kind] ?? session[kind];
    for (const kind of KINDS) {
      const model = current(kind);
      const holder = model !== session[kind] ? `the agent ${agent.id}` : 'the session';
      if (this.#rig.isEntry) {
        // Every other model was swapped as it was made.
        if (!this[kind] || !(model instanceof this.#rig.sdk.agents.llm.RealtimeModel)) continue;
        if (this.realtime.adopt(model, labelOf(model))) continue;
        throw configError(
          `${holder} has a full-duplex model (${labelOf(model)}), which audiosim cannot simulate. ` +
            'To call the real one, say llm: own in the scenario and run with --clock wall.',
        );
      }
      if (this[kind] && model && !this.#isSimulated(model)) {
        const part = model instanceof this.#rig.sdk.agents.llm.RealtimeModel ? 'realtime(yourModel)' : kind;
        throw configError(
          `${holder} has its own ${kind.toUpperCase()} (${labelOf(model)}), which could reach the cloud. ` +
            `Give it the ${part} that livekitAgent hands in, or say ${kind}: own in the scenario.`,
        );
      }
      if (!this[kind] && !model) {
        throw configError(
          `the scenario says ${kind}: own, so livekitAgent hands in no ${kind}, and the session has none. ` +
            `In agent.module write ${kind}: ${kind} ?? yourModel.`,
        );
      }
    }
    const llm = current('llm');
    if (!this.llm && typeof llm === 'object') this.#observeLlm(llm);
  }

  #isSimulated(model: object | string): boolean {
    if (KINDS.some((kind) => model === this[kind]) || this.realtime.has(model as object)) return true;
    const fallbacks = FALLBACKS.map((each) => each.of(Object(model) as object)).find(Boolean);
    if (fallbacks) return fallbacks.every((fallback) => this.#isSimulated(fallback));
    // The SDK's stream adapters keep their model private, but name it.
    return labelOf(model).includes('<audiosim.');
  }

  /** The scripted LLM records what it says. The agent's own has to be overheard. */
  #observeLlm(model: object): void {
    const { call, sdk } = this.#rig;
    if (!(model instanceof sdk.agents.llm.LLM)) {
      if (call.clock.kind === 'wall') return;
      throw configError('a realtime model streams audio in real time. Run this scenario with --clock wall.');
    }
    if (!this.#rig.isNew(model)) return;
    const chat = model.chat.bind(model);
    this.#rig.patch(model, 'chat', (options) => {
      const stream = chat(options);
      notePrompt(call.trace, promptOf(stream));
      const next = stream.next.bind(stream);
      let text = '';
      stream.next = async () => {
        const chunk = await next();
        if (!chunk.done) text += chunk.value.delta?.content ?? '';
        if (chunk.done && text) call.emit({ event: 'llm_text', text });
        return chunk;
      };
      return stream;
    });
  }

  #prepareVad(session: voice.AgentSession, agent: voice.Agent): void {
    const { call, sdk } = this.#rig;
    if (call.scenario.endpointing.vad) {
      this.#rig.patch(session, 'vad', this.vad);
      if (agent.vad) AGENT_VAD.patch(this.#rig, agent, this.vad);
      return;
    }
    const vad = agent.vad ?? session.vad;
    if (!vad || vad === this.vad) return;
    const { VAD: BuiltIn } = builtInsOf(sdk);
    if ((BuiltIn && vad instanceof BuiltIn) || vad.label === SILERO_PLUGIN || call.clock.kind === 'wall')
      return;
    const handedIn = this.#rig.isEntry ? 'Set' : 'Give it the vad that livekitAgent hands in, set';
    throw configError(
      `the session has its own VAD (${vad.label}), which does not follow the virtual clock. ` +
        `${handedIn} endpointing.vad to energy or silero, or run with --clock wall.`,
    );
  }

  /** The SDK's default VAD runs on another thread, for a session or for a stream adapter. */
  #holdClockForVad(): void {
    const { call, sdk } = this.#rig;
    const rig = this.#rig;
    const prototype = builtInsOf(sdk).VAD?.prototype;
    if (!prototype) return;
    const open = Reflect.get(prototype, 'stream');
    rig.patch(prototype, 'stream', function (this: inference.VAD) {
      const stream = open.call(this);
      const native = NATIVE_VAD.of(stream);
      if (!native) {
        call.fail(infraError("the SDK's own VAD cannot run here. Set endpointing.vad to energy or silero."));
        return stream;
      }
      NATIVE_VAD.patch(rig, stream, {
        predict: (pcm) => call.clock.hold("the SDK's VAD", native.predict(pcm)),
        reset: () => native.reset(),
      });
      return stream;
    });
  }
}

export function labelOf(model: object | string): string {
  if (typeof model === 'string') return model;
  const { label } = model as { label?: string | (() => string) };
  return (typeof label === 'function' ? label.call(model) : label) ?? model.constructor.name;
}
