import { fromMs, type Samples } from '../../clock/samples.ts';
import type { Call } from '../../contracts/agent.ts';
import type { RecogniserEvent, RecogniserStream } from '../../contracts/parts.ts';

export type Transcript = Exclude<RecogniserEvent, { kind: 'disconnected' }>;

const MAX_REPLAY = fromMs(30_000);
/** Keeps a recogniser that drops every connection at once from being asked without end. */
const LEAST_BETWEEN_OPENS = fromMs(250);

/** A recogniser stream that outlives disconnects. Places in transcripts count from the first audio. */
export class Recognition {
  readonly #call: Call;
  readonly #listener: (transcript: Transcript) => void;
  #stream: RecogniserStream | undefined;
  /** The audio that no final has covered yet. */
  readonly #unanswered: Int16Array[] = [];
  #unansweredFrom: Samples = 0;
  #position: Samples = 0;
  #closed = false;

  constructor(call: Call, listener: (transcript: Transcript) => void) {
    this.#call = call;
    this.#listener = listener;
    this.#open();
  }

  push(pcm: Int16Array): void {
    this.#unanswered.push(pcm);
    this.#position += pcm.length;
    if (this.#position - this.#unansweredFrom > 2 * MAX_REPLAY) this.#forget(this.#position - MAX_REPLAY);
    this.#stream?.push(pcm);
  }

  flush(): Promise<void> {
    this.#open();
    return this.#stream?.flush() ?? Promise.resolve();
  }

  close(): void {
    this.#closed = true;
    this.#stream?.close();
  }

  #open(): void {
    if (this.#stream || this.#closed) return;
    const { clock, parts } = this.#call;
    const offset = this.#unansweredFrom;
    const openedAt = clock.now();
    const stream = parts.stt.open((event) => {
      if (event.kind === 'disconnected') {
        this.#stream = undefined;
        clock.at(openedAt + LEAST_BETWEEN_OPENS, () => this.#open());
        return;
      }
      if (event.kind === 'final') this.#forget(offset + event.end);
      this.#listener({ ...event, start: offset + event.start, end: offset + event.end });
    });
    this.#stream = stream;
    for (const pcm of this.#unanswered.slice()) if (this.#stream === stream) stream.push(pcm);
  }

  #forget(upTo: Samples): void {
    let count = 0;
    for (const pcm of this.#unanswered) {
      if (this.#unansweredFrom + pcm.length > upTo) break;
      this.#unansweredFrom += pcm.length;
      count++;
    }
    this.#unanswered.splice(0, count);
  }
}
