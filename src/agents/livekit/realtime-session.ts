import { ReadableStream, type ReadableStreamDefaultController } from 'node:stream/web';
import type { llm } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import type { Command, Item, RealtimeEvent } from '../../realtime/messages.ts';
import type { RealtimeModel } from '../../realtime/model.ts';
import { type Declared, PluginSession } from '../../realtime/plugin-session.ts';
import { isMapping, type Mapping } from '../../scenario/merge.ts';
import { asMessage } from './chat.ts';
import { INSTRUCTIONS_ID, REALTIME_OPTIONS } from './internals.ts';
import type { Rig } from './rig.ts';
import { functionToolsOf } from './versions.ts';

class Channel<Value> {
  #controller: ReadableStreamDefaultController<Value> | undefined;
  readonly stream = new ReadableStream<Value>({
    start: (controller) => void (this.#controller = controller),
    cancel: () => void (this.#controller = undefined),
  });

  send(value: Value): void {
    this.#controller?.enqueue(value);
  }

  close(): void {
    this.#controller?.close();
    this.#controller = undefined;
  }
}

class Generation {
  readonly messages = new Channel<llm.MessageGeneration>();
  readonly calls = new Channel<llm.FunctionCall>();
  readonly text = new Channel<string>();
  readonly audio = new Channel<AudioFrame>();

  close(): void {
    for (const channel of [this.text, this.audio, this.calls, this.messages]) channel.close();
  }
}

function declaredBy(model: llm.RealtimeModel): Declared {
  const { capabilities } = model;
  const own: unknown = Reflect.get(model, REALTIME_OPTIONS);
  const option = (api: string, name: string) =>
    isMapping(own) && name in own ? { [api]: (own[name] ?? null) as Mapping | null } : {};
  return {
    detects: capabilities.turnDetection,
    speaks: capabilities.audioOutput,
    transcribes: capabilities.userTranscription,
    truncates: capabilities.messageTruncation,
    repliesToTools: capabilities.autoToolReplyGeneration,
    options: { ...option('openai', 'turnDetection'), ...option('gemini', 'realtimeInputConfig') },
  };
}

function plainItem(item: llm.ChatItem): Item | undefined {
  const [message] = item.id === INSTRUCTIONS_ID ? [] : asMessage(item);
  return (
    message && {
      id: item.id,
      role: message.role,
      text: message.text,
      tool: message.tool,
      callId: message.tool && message.id,
    }
  );
}

/** A session of the simulated realtime model, as the SDK drives one. */
export function openRealtimeSession(
  { sdk }: Rig,
  simulated: RealtimeModel,
  model: llm.RealtimeModel,
): llm.RealtimeSession {
  const { llm } = sdk.agents;

  class Session extends llm.RealtimeSession {
    readonly #session = new PluginSession(simulated, declaredBy(model), (event) => this.#onEvent(event));
    #items: llm.ChatItem[] = [];
    #tools = {} as llm.ToolContext;
    #instructions = '';
    #generation = new Generation();

    get chatCtx(): llm.ChatContext {
      return new llm.ChatContext([...this.#items]);
    }

    get tools(): llm.ToolContext {
      return this.#tools;
    }

    updateInstructions(instructions: string): Promise<void> {
      this.#instructions = instructions;
      return this.#send({ kind: 'configure', settings: { instructions } });
    }

    async updateChatCtx({ items }: llm.ChatContext): Promise<void> {
      const [held, wanted] = [this.#items, items.filter(plainItem)];
      const lacks = (list: llm.ChatItem[], { id }: llm.ChatItem) => !list.some((item) => item.id === id);
      this.#items = wanted;
      for (const item of held) if (lacks(wanted, item)) void this.#send({ kind: 'remove', item: item.id });
      for (const [index, item] of wanted.entries()) {
        const isSilent = Reflect.get(item, 'replyRequired') === false;
        const after = wanted[index - 1]?.id ?? null;
        if (lacks(held, item)) void this.#send({ kind: 'add', item: plainItem(item)!, after, isSilent });
      }
    }

    updateTools(tools: llm.ToolContext): Promise<void> {
      this.#tools = tools;
      return this.#send({ kind: 'configure', settings: { tools: Object.keys(functionToolsOf(tools)) } });
    }

    updateOptions({ toolChoice }: { toolChoice?: llm.ToolChoice | null }): void {
      void this.#send({ kind: 'configure', settings: { toolChoice } });
    }

    pushAudio(frame: AudioFrame): void {
      this.#session.push(frame.data, frame.sampleRate);
    }

    generateReply(asked?: string): Promise<llm.GenerationCreatedEvent> {
      const instructions = asked && `${this.#instructions}\n${asked}`;
      return new Promise((tag, reject) => {
        const rejection = this.#session.send({ kind: 'respond', instructions, tag });
        if (rejection) reject(new Error(rejection.message));
      });
    }

    commitAudio(): Promise<void> {
      return this.#send({ kind: 'commit' });
    }

    clearAudio(): Promise<void> {
      return this.#send({ kind: 'clear' });
    }

    interrupt(): Promise<void> {
      return this.#send({ kind: 'cancel' });
    }

    async truncate({
      messageId: item,
      audioEndMs,
      modalities,
    }: Parameters<llm.RealtimeSession['truncate']>[0]): Promise<void> {
      if (modalities?.includes('audio') === false || !this.#items.some(({ id }) => id === item)) return;
      const audioMs = Math.floor(audioEndMs);
      if (audioMs > 0) return this.#send({ kind: 'truncate', item, audioMs });
      this.#items = this.#items.filter(({ id }) => id !== item);
      return this.#send({ kind: 'remove', item });
    }

    override close(): Promise<void> {
      this.#generation.close();
      this.#session.close();
      return super.close();
    }

    async #send(command: Command & { isSilent?: boolean }): Promise<void> {
      const rejection = this.#session.send(command);
      if (rejection?.effect) this.#report(rejection.message);
    }

    #onEvent(event: RealtimeEvent): void {
      const generation = this.#generation;
      switch (event.kind) {
        case 'speech_started':
          return void this.emit('input_speech_started', {});
        case 'speech_stopped':
          return void this.emit('input_speech_stopped', {
            userTranscriptionEnabled: model.capabilities.userTranscription,
          });
        case 'committed':
          return void this.#items.push(llm.ChatMessage.create({ id: event.item, role: 'user', content: [] }));
        case 'transcribed':
          this.#write(event.item, event.text);
          return void this.emit('input_audio_transcription_completed', {
            itemId: event.item,
            transcript: event.text,
            isFinal: true,
          });
        case 'response_started': {
          const { messages, calls } = (this.#generation = new Generation());
          const resolve = event.tag as ((created: llm.GenerationCreatedEvent) => void) | undefined;
          const created = {
            messageStream: messages.stream,
            functionStream: calls.stream,
            userInitiated: !!resolve,
          };
          resolve?.(created);
          return void this.emit('generation_created', created);
        }
        case 'message_started':
          this.#items.push(llm.ChatMessage.create({ id: event.item, role: 'assistant', content: [] }));
          return generation.messages.send({
            messageId: event.item,
            textStream: generation.text.stream,
            audioStream: generation.audio.stream,
            modalities: Promise.resolve(model.capabilities.audioOutput ? ['audio', 'text'] : ['text']),
          });
        case 'text':
          return generation.text.send(event.text);
        case 'audio':
          return generation.audio.send(sdk.frame(event.pcm));
        case 'message_done':
          return this.#write(event.item, event.text);
        case 'call': {
          const call = llm.FunctionCall.create({
            id: event.item,
            callId: event.callId,
            name: event.name,
            args: event.arguments,
          });
          this.#items.push(call);
          return generation.calls.send(call);
        }
        case 'response_done':
          generation.close();
          if (event.status === 'failed') this.#report(event.message);
      }
    }

    #write(id: string, text: string): void {
      this.#items = this.#items.map((item) =>
        item.id === id && item.type === 'message'
          ? llm.ChatMessage.create({ id, role: item.role, content: text })
          : item,
      );
    }

    #report(message: string): void {
      const error = {
        type: 'realtime_model_error',
        timestamp: Date.now(),
        label: 'audiosim',
        error: new Error(message),
        recoverable: true,
      };
      if (this.listenerCount('error') > 0) this.emit('error', error);
    }
  }

  return new Session(model);
}
