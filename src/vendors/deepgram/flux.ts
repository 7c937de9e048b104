import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Cancel } from '../../clock/clock.ts';
import { fromMs, toMs } from '../../clock/samples.ts';
import type { RecogniserStream } from '../../contracts/parts.ts';
import { checkMessage, optionsIn, parseMessage, sampleRate } from '../messages.ts';
import { Pauses } from '../pauses.ts';
import type { Backing, Peer, StreamProtocol } from '../protocol.ts';
import { audioReader, joinTranscripts, timesOf, type Transcript } from '../recognition.ts';
import { INTERNAL_ERROR, WHAT } from './errors.ts';

/** A turn that sounds finished still needs a pause. */
const PAUSE = fromMs(200);

const thresholds = z.object({
  eot_threshold: z.coerce.number().min(0.5).max(1).optional(),
  eager_eot_threshold: z.coerce.number().min(0.3).max(0.9).optional(),
  eot_timeout_ms: z.coerce.number().min(500).max(60_000).optional(),
});
const settings = thresholds.extend({
  model: z.string(),
  encoding: z.string().optional(),
  sample_rate: sampleRate.default(16_000),
});
const control = z.object({
  type: z.enum(['Configure', 'ForceEndTurn', 'CloseStream']),
  thresholds: thresholds.nullish(),
  keyterms: z.union([z.string(), z.array(z.string())]).nullish(),
});

/** Deepgram's Flux, `/v2/listen`, which also ends turns. Its confidence is the scenario's `end_of_turn`. */
export const fluxListen: StreamProtocol = (peer, query, backing) => new Flux(peer, query, backing);

class Flux {
  readonly #peer: Peer;
  readonly #backing: Backing;
  readonly #asked: z.output<typeof settings>;
  readonly #read: (bytes: Buffer) => Int16Array;
  readonly #stream: RecogniserStream;
  readonly #pauses = new Pauses();
  readonly #requestId = randomUUID();
  #options: Record<string, unknown>;
  #keyterms: string[];
  #messageCount = 0;
  #turnCount = 0;
  /** Of the turn under way. `eager` is the text of an EagerEndOfTurn that still stands. */
  #turn: { finals: Transcript[]; eager?: string } | undefined;
  #cancelEnd: Cancel | undefined;

  constructor(peer: Peer, query: URLSearchParams, backing: Backing) {
    this.#peer = peer;
    this.#backing = backing;
    this.#asked = checkMessage(Object.fromEntries(query), settings, WHAT);
    this.#options = optionsIn(query, ['model', 'keyterm']);
    this.#keyterms = query.getAll('keyterm');
    this.#noteSettings();
    this.#read = audioReader(this.#asked.encoding, 1);
    this.#stream = backing.stt.open((event) => {
      if (event.kind === 'disconnected') peer.close(INTERNAL_ERROR, 'NET-0000');
      else this.#onWords(event, event.kind === 'final', event.isEager ?? false);
    });
    this.#send('Connected');
  }

  onMessage(bytes: Buffer, isBinary: boolean): void {
    if (isBinary) {
      const pcm = this.#read(bytes);
      this.#stream.push(pcm, this.#asked.sample_rate);
      return this.#pauses.push(pcm, this.#asked.sample_rate);
    }
    const message = parseMessage(bytes, control, WHAT);
    if (message.type === 'Configure') return this.#configure(message);
    void this.#stream
      .flush()
      .then(() => (message.type === 'CloseStream' ? this.#peer.close(1000) : this.#endTurn(1)));
  }

  onRejected(description: string): void {
    this.#send('Error', { code: 'UNPARSABLE_CLIENT_MESSAGE', description });
  }

  onClose(): void {
    this.#stream.close();
  }

  #configure({ thresholds: changed, keyterms }: z.output<typeof control>): void {
    Object.assign(this.#asked, changed);
    this.#options = { ...this.#options, ...changed };
    this.#keyterms = [keyterms ?? this.#keyterms].flat();
    this.#noteSettings();
    this.#send('ConfigureSuccess', { thresholds: thresholds.parse(this.#asked), keyterms: this.#keyterms });
  }

  #noteSettings(): void {
    this.#backing.onCalled({
      part: 'stt',
      model: this.#asked.model,
      keyterms: this.#keyterms,
      options: this.#options,
    });
  }

  #onWords(heard: Transcript, isFinal: boolean, isEager: boolean): void {
    if (!this.#turn && heard.text === '') return;
    const { eot_threshold = 0.7, eager_eot_threshold = Infinity, eot_timeout_ms = 5000 } = this.#asked;
    const isNew = !this.#turn;
    const turn = (this.#turn ??= { finals: [] });
    const whole = joinTranscripts([...turn.finals, heard])!;
    if (isFinal) turn.finals.push(heard);
    const confidence = isFinal || isEager ? this.#backing.stt.endOfTurn() : 0;

    if (turn.eager !== undefined && turn.eager !== whole.text) {
      turn.eager = undefined;
      this.#sendTurn('TurnResumed', whole, 0);
    }
    this.#sendTurn(isNew ? 'StartOfTurn' : 'Update', whole, confidence);
    if (turn.eager === undefined && confidence >= eager_eot_threshold) {
      turn.eager = whole.text;
      this.#sendTurn('EagerEndOfTurn', whole, confidence);
    }
    const pause = isFinal && confidence >= eot_threshold ? PAUSE : fromMs(eot_timeout_ms);
    this.#cancelEnd?.();
    this.#cancelEnd = this.#pauses.after(heard.end, pause, () => this.#endTurn(confidence));
  }

  #endTurn(confidence: number): void {
    if (!this.#turn) return;
    this.#cancelEnd?.();
    const now = this.#pauses.position;
    this.#sendTurn(
      'EndOfTurn',
      joinTranscripts(this.#turn.finals) ?? { text: '', start: now, end: now },
      confidence,
    );
    this.#turn = undefined;
    this.#turnCount++;
  }

  #sendTurn(event: string, heard: Transcript, confidence: number): void {
    const { start, words } = timesOf(heard);
    this.#send('TurnInfo', {
      event,
      turn_index: this.#turnCount,
      audio_window_start: start,
      audio_window_end: toMs(Math.max(this.#pauses.position, heard.end)) / 1000,
      transcript: heard.text,
      words,
      end_of_turn_confidence: confidence,
    });
  }

  #send(type: string, fields?: object): void {
    this.#peer.send(
      JSON.stringify({ type, request_id: this.#requestId, sequence_id: this.#messageCount++, ...fields }),
    );
  }
}
