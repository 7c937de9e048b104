import { z } from 'zod';
import { idleTimer } from '../idle.ts';
import { checkMessage, parseMessage } from '../messages.ts';
import type { Backing, Peer, StreamProtocol } from '../protocol.ts';
import { type Speech, SpeechStream } from '../speech.ts';
import { charactersOf, formatIn, noteRequest, WHAT } from './request.ts';

const POLICY_VIOLATION = 1008;
/** How many characters must gather before each piece is spoken. The last holds from then on. */
const DEFAULT_SCHEDULE = [120, 160, 250, 290];

const settings = z.object({
  auto_mode: z.stringbool().default(false),
  inactivity_timeout: z.coerce.number().min(1).max(180).default(20),
});
const input = z.object({
  text: z.string().nullish(),
  context_id: z.string().nullish(),
  flush: z.boolean().nullish(),
  close_context: z.boolean().nullish(),
  close_socket: z.boolean().nullish(),
  voice_settings: z.record(z.string(), z.unknown()).nullish(),
  generation_config: z
    .object({ chunk_length_schedule: z.array(z.number().min(50).max(500)).nullish() })
    .nullish(),
});
type Input = z.output<typeof input>;

/** Times count from the start of this piece. */
function audioMessages(speech: Speech): object[] {
  const characters = charactersOf(speech);
  const alignment = {
    chars: characters.map(({ char }) => char),
    charStartTimesMs: characters.map(({ start }) => Math.round(start * 1000)),
    charDurationsMs: characters.map(({ start, end }) => Math.round(end * 1000) - Math.round(start * 1000)),
  };
  return speech.chunks.map((chunk, index) => {
    const times = index === 0 ? alignment : null;
    return { audio: chunk.toString('base64'), isFinal: null, alignment: times, normalizedAlignment: times };
  });
}

/** What the two sockets share. Each context is one reply, and the plain socket has one, with no id. */
class Contexts {
  readonly #peer: Peer;
  readonly #query: URLSearchParams;
  readonly #backing: Backing;
  readonly #isAuto: boolean;
  readonly #idle: ReturnType<typeof idleTimer>;
  readonly #open = new Map<string | undefined, { stream: SpeechStream; schedule: readonly number[] }>();
  /** Closed ones too, until their last audio has been sent. */
  readonly #streams = new Set<SpeechStream>();
  #isClosing = false;

  constructor(peer: Peer, query: URLSearchParams, backing: Backing) {
    const asked = checkMessage(Object.fromEntries(query), settings, WHAT);
    this.#peer = peer;
    this.#query = query;
    this.#backing = backing;
    this.#isAuto = asked.auto_mode;
    this.#idle = idleTimer(backing.clock, asked.inactivity_timeout * 1000, () => {
      const message = `Have not received a new text input within the timeout of ${asked.inactivity_timeout} seconds.`;
      // Plugins connect again for the next reply.
      backing.onWarning(`${WHAT} closed an idle socket, as ElevenLabs does: ${message}`);
      this.#send(undefined, { error: 'input_timeout_exceeded', message, code: POLICY_VIOLATION });
      peer.close(POLICY_VIOLATION, message);
    });
  }

  /** `take` gets each message. */
  protocol(take: (message: Input) => void): ReturnType<StreamProtocol> {
    return {
      onMessage: (bytes) => {
        this.#idle.touch();
        take(parseMessage(bytes, input, WHAT));
      },
      onRejected: (message) =>
        this.#send(undefined, { error: 'invalid_request', message, code: POLICY_VIOLATION }),
      onClose: () => {
        this.#idle.stop();
        for (const stream of this.#streams) stream.cancel();
      },
    };
  }

  write(id: string | undefined, message: Input): void {
    const context = this.#open.get(id) ?? (message.text ? this.#start(id, message) : undefined);
    if (!context) return;
    const { stream, schedule } = context;
    stream.text += message.text ?? '';
    if (this.#isAuto || message.flush) return stream.speak();
    if (stream.text.length < schedule[0]!) return;
    stream.speak(stream.text.lastIndexOf(' ') + 1);
    if (schedule.length > 1) context.schedule = schedule.slice(1);
  }

  close(id: string | undefined): void {
    const stream = this.#open.get(id)?.stream;
    this.#open.delete(id);
    stream?.endReply(() => {
      this.#send(id, { audio: null, isFinal: true });
      this.#streams.delete(stream);
      if (this.#isClosing) this.closeSocket();
    });
  }

  closeSocket(): void {
    this.#isClosing = true;
    for (const id of this.#open.keys()) this.close(id);
    if (this.#streams.size === 0) this.#peer.close(1000);
  }

  #start(id: string | undefined, { voice_settings, generation_config }: Input) {
    noteRequest(this.#query, voice_settings ? { voice_settings } : {}, this.#backing);
    const stream = new SpeechStream(this.#backing, formatIn(this.#query), {
      onSpeech: (speech) => audioMessages(speech).forEach((message) => this.#send(id, message)),
      onFailure: (message) => this.#send(id, { error: 'internal_error', message, code: 1011 }),
    });
    const asked = generation_config?.chunk_length_schedule;
    const context = { stream, schedule: asked?.length ? asked : DEFAULT_SCHEDULE };
    this.#open.set(id, context);
    this.#streams.add(stream);
    return context;
  }

  #send(contextId: string | undefined, message: object): void {
    this.#peer.send(JSON.stringify({ ...message, contextId }));
  }
}

/** An empty text ends it. */
export const streamInput: StreamProtocol = (peer, query, backing) => {
  const contexts = new Contexts(peer, query, backing);
  return contexts.protocol((message) => {
    contexts.write(undefined, message);
    if (message.text === '' && !message.flush) contexts.closeSocket();
  });
};

/** An empty text only keeps it open. */
export const multiStreamInput: StreamProtocol = (peer, query, backing) => {
  const contexts = new Contexts(peer, query, backing);
  return contexts.protocol((message) => {
    const id = message.context_id ?? undefined;
    contexts.write(id, message);
    if (message.close_context) contexts.close(id);
    if (message.close_socket) contexts.closeSocket();
  });
};
