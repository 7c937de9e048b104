import { configError } from '../../errors/errors.ts';
import { openAiDetection } from '../../realtime/detection.ts';
import type { Command, Item, ResponseRequest, Settings } from '../../realtime/messages.ts';
import type { RealtimeModel } from '../../realtime/model.ts';
import { noSuchItem, type Rejection } from '../../realtime/rejections.ts';
import type { RealtimeSession } from '../../realtime/session.ts';
import { isMapping, type Mapping, valueAt } from '../../scenario/merge.ts';
import type { Peer, RealtimeBacking, RealtimeProtocol } from '../protocol.ts';
import { audioReader } from '../recognition.ts';
import { type ClientEvent, type Generation, plainItem, readClientEvent } from './realtime-client.ts';
import { FORMATS, type Format, ServerEvents } from './realtime-server.ts';

const PCM = { type: 'audio/pcm', rate: 24_000 };
const DEFAULTS = {
  type: 'realtime',
  object: 'realtime.session',
  output_modalities: ['audio'],
  instructions: '',
  tools: [],
  tool_choice: 'auto',
  max_output_tokens: 'inf',
  audio: {
    input: {
      format: PCM,
      turn_detection: {
        type: 'server_vad',
        threshold: 0.5,
        prefix_padding_ms: 300,
        silence_duration_ms: 500,
        create_response: true,
        interrupt_response: true,
      },
    },
    output: { format: PCM, voice: 'alloy', speed: 1 },
  },
};

/** OpenAI's `/v1/realtime`, as it has been since it left beta. */
export const realtime: RealtimeProtocol = (peer, query, backing) =>
  new Connection(peer, query.get('model') ?? 'gpt-realtime', backing);

class Connection {
  readonly #peer: Peer;
  readonly #backing: RealtimeBacking;
  readonly #model: RealtimeModel;
  readonly #session: RealtimeSession;
  readonly #events = new ServerEvents((type, fields) => this.#send(type, fields));
  #config: Mapping;
  #input: { format: Format; read: (bytes: Buffer) => Int16Array } | undefined;
  #sent = 0;

  constructor(peer: Peer, model: string, backing: RealtimeBacking) {
    this.#peer = peer;
    this.#backing = backing;
    this.#model = backing.realtime();
    this.#config = { ...DEFAULTS, id: this.#model.newId('sess'), model };
    this.#session = this.#model.open(settingsOf(this.#config), (event) => this.#events.take(event));
    this.#noteCalled();
    this.#send('session.created', { session: this.#config });
  }

  onMessage(bytes: Buffer): void {
    const read = readClientEvent(bytes);
    const rejection = 'event' in read ? this.#obey(read.event) : this.#model.reject(read.rejection);
    if (!rejection) return;
    const { code, message, param = null } = rejection;
    this.#send('error', {
      error: { type: 'invalid_request_error', code, message, param, event_id: read.eventId },
    });
  }

  onClose(): void {
    this.#session.close();
  }

  #send(type: string, fields?: object): void {
    this.#peer.send(JSON.stringify({ type, event_id: `event_${++this.#sent}`, ...fields }));
  }

  #obey(event: ClientEvent): Rejection | undefined {
    const session = this.#session;
    switch (event.type) {
      case 'session.update':
        this.#update(event.session);
        return undefined;
      case 'input_audio_buffer.append': {
        const format = formatOf(this.#config, 'input');
        if (this.#input?.format !== format) this.#input = { format, read: audioReader(format.encoding, 1) };
        session.push(this.#input.read(Buffer.from(event.audio, 'base64')), format.rateHz);
        return undefined;
      }
      case 'input_audio_buffer.commit':
        return session.send({ kind: 'commit' });
      case 'input_audio_buffer.clear':
        return this.#confirm({ kind: 'clear' }, () => this.#send('input_audio_buffer.cleared'));
      case 'conversation.item.create': {
        const id = event.item.id ?? this.#model.newId('item');
        const after = event.previous_item_id === 'root' ? null : (event.previous_item_id ?? undefined);
        return this.#confirm({ kind: 'add', item: plainItem(event.item, id), after }, () =>
          this.#events.itemAdded({ ...event.item, id }, session.conversation.before(id)),
        );
      }
      case 'conversation.item.retrieve': {
        const item = this.#events.items.get(event.item_id);
        if (item) this.#send('conversation.item.retrieved', { item });
        return item ? undefined : this.#model.reject(noSuchItem('retrieve', event.item_id));
      }
      case 'conversation.item.delete':
        return this.#confirm({ kind: 'remove', item: event.item_id }, () => {
          this.#events.items.delete(event.item_id);
          this.#send('conversation.item.deleted', { item_id: event.item_id });
        });
      case 'conversation.item.truncate':
        return this.#confirm({ kind: 'truncate', item: event.item_id, audioMs: event.audio_end_ms }, () => {
          this.#events.truncated(event.item_id);
          const { item_id, content_index, audio_end_ms } = event;
          this.#send('conversation.item.truncated', { item_id, content_index, audio_end_ms });
        });
      case 'response.create':
        return session.send({ kind: 'respond', ...this.#requestOf(event.response ?? {}) });
      case 'response.cancel':
        return session.send({ kind: 'cancel', response: event.response_id ?? undefined });
    }
  }

  #confirm(command: Command, tell: () => void): Rejection | undefined {
    const rejection = this.#session.send(command);
    if (!rejection) tell();
    return rejection;
  }

  #update(changes: Mapping): void {
    if (changes.type === 'transcription')
      throw configError(
        "audiosim has no stand-in for OpenAI's transcription sessions: write stt: own in the scenario",
      );
    const audioOf = (side: string) => ({
      ...(valueAt(this.#config, ['audio', side]) as Mapping),
      ...(valueAt(changes, ['audio', side]) as Mapping | undefined),
    });
    this.#config = {
      ...this.#config,
      ...changes,
      audio: { input: audioOf('input'), output: audioOf('output') },
    };
    this.#events.format = formatOf(this.#config, 'output');
    this.#session.send({ kind: 'configure', settings: settingsOf(this.#config) });
    this.#noteCalled();
    this.#send('session.updated', { session: this.#config });
  }

  #requestOf(asked: NonNullable<(ClientEvent & { type: 'response.create' })['response']>): ResponseRequest {
    const input = asked.input?.flatMap((item, index): Item | [] =>
      item.type === 'item_reference'
        ? (this.#session.conversation.get(item.id) ?? [])
        : plainItem(item, `input_${index}`),
    );
    return {
      ...generationOf(asked),
      tag: asked.metadata,
      ...(asked.conversation === 'none' && { aside: { input } }),
    };
  }

  #noteCalled(): void {
    const { model, output_modalities, audio } = this.#config;
    const { tools } = this.#session.settings;
    const options = { output_modalities, audio };
    this.#backing.onCalled({ part: 'llm', model: String(model), tools: [...tools], options });
  }
}

function formatOf(config: Mapping, side: 'input' | 'output'): Format {
  return FORMATS[(valueAt(config, ['audio', side, 'format', 'type']) ?? PCM.type) as keyof typeof FORMATS];
}

function generationOf({ instructions, output_modalities, tools, tool_choice }: Generation) {
  return {
    instructions: instructions ?? undefined,
    speaks: output_modalities ? output_modalities[0] === 'audio' : undefined,
    // A hosted MCP server's tools run at OpenAI, so no rule can call them.
    tools: tools?.flatMap(({ type, name }) => (type !== 'mcp' && name ? name : [])),
    toolChoice: isMapping(tool_choice) ? { function: tool_choice } : (tool_choice ?? undefined),
  };
}

function settingsOf(config: Mapping): Settings {
  const { instructions = '', speaks = true, tools = [], toolChoice } = generationOf(config);
  const input = valueAt(config, ['audio', 'input']) as Record<string, Mapping | null>;
  return {
    api: 'openai',
    detection: openAiDetection(input.turn_detection ?? null),
    transcribes: Boolean(input.transcription),
    isTruncatedByAgent: true,
    awaitsPlayback: false,
    instructions,
    speaks,
    tools,
    toolChoice,
  };
}
