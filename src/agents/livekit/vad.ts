import type { ReadableStream } from 'node:stream/web';
import type { VAD, VADEvent, VADEventType } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import { fromMs, type Samples, toMs } from '../../clock/samples.ts';
import type { VadEvent, VadStream } from '../../contracts/parts.ts';
import { concat, RATE_HZ } from '../../pcm/frames.ts';
import { Resampler } from '../../pcm/resample.ts';
import { readFrames } from './read-frames.ts';
import type { Rig } from './rig.ts';

// The defaults of the SDK's own VAD.
const ONSET_MS = 50;
const SILENCE_MS = 250;
const PREFIX = fromMs(500);
const MAX_BUFFERED = fromMs(60_000);

/** The call's voice activity detector as a VAD plugin, with the events of the SDK's own. */
export function createVad({ sdk, call }: Rig): VAD {
  const { VAD, VADStream, VADEventType, AsyncIterableQueue } = sdk.agents;

  class Stream extends VADStream {
    readonly #events = new AsyncIterableQueue<VADEvent>();
    #detector = this.#open();
    #resampler: Resampler | undefined;
    #position: Samples = 0;
    #speechStart: Samples | undefined;
    /** The speech so far and a little before it, for a recogniser that does not stream. */
    #kept: Int16Array[] = [];
    #keptLength: Samples = 0;
    #detach: (() => void) | undefined;

    override updateInputStream(audio: ReadableStream<AudioFrame>): void {
      this.#detach = readFrames(audio, (frame) => this.pushFrame(frame));
    }

    override detachInputStream(): void {
      this.#detach?.();
    }

    override pushFrame(frame: AudioFrame): void {
      if (this.#events.closed) return;
      if (frame.sampleRate !== RATE_HZ) this.#resampler ??= new Resampler(frame.sampleRate, RATE_HZ);
      const pcm = this.#resampler?.push(frame.data) ?? frame.data;
      this.#position += pcm.length;
      this.#keep(pcm);
      this.#detector.push(pcm);
      // Between utterances the session does nothing with these, so none is sent.
      if (this.#speechStart === undefined) return;
      // As in the SDK, this counts the trailing silence too, so 250 ms of speech can interrupt.
      this.#send(VADEventType.INFERENCE_DONE, this.#position - this.#speechStart, 0, frame);
    }

    /** Forgets the speech in progress. */
    override flush(): void {
      this.#detector = this.#open();
      this.#position = 0;
      this.#speechStart = undefined;
    }

    override endInput(): void {
      this.#events.close();
    }

    override next(): Promise<IteratorResult<VADEvent>> {
      return this.#events.next();
    }

    override close(): void {
      this.#events.close();
      this.closed = true;
    }

    #open(): VadStream {
      const timing = { onset: fromMs(ONSET_MS), silence: fromMs(SILENCE_MS) };
      const detector = call.parts.vad.open((event) => detector === this.#detector && this.#on(event), timing);
      return detector;
    }

    #on({ kind, at }: VadEvent): void {
      const audio = sdk.frame(concat(this.#kept));
      if (kind === 'speech_started') {
        this.#speechStart = at;
        this.#send(VADEventType.START_OF_SPEECH, this.#position - at, 0, audio);
      } else {
        const speech = at - (this.#speechStart ?? at);
        this.#speechStart = undefined;
        this.#send(VADEventType.END_OF_SPEECH, speech, this.#position - at, audio);
      }
    }

    #send(type: VADEventType, speech: Samples, silence: Samples, audio: AudioFrame): void {
      if (this.#events.closed) return;
      const measuring = type === VADEventType.INFERENCE_DONE;
      const quiet = this.#detector.silenceDuration;
      this.#events.put({
        type,
        samplesIndex: this.#position,
        timestamp: toMs(this.#position),
        speechDuration: toMs(speech),
        silenceDuration: toMs(silence),
        frames: [audio],
        probability: quiet === 0 ? 1 : 0,
        inferenceDuration: 0,
        speaking: this.#speechStart !== undefined,
        rawAccumulatedSilence: measuring ? toMs(quiet) : 0,
        rawAccumulatedSpeech: measuring && quiet === 0 ? toMs(speech) : 0,
      });
    }

    #keep(pcm: Int16Array): void {
      this.#kept.push(pcm);
      this.#keptLength += pcm.length;
      const limit = this.#speechStart === undefined ? PREFIX : MAX_BUFFERED;
      while (this.#keptLength - this.#kept[0]!.length >= limit)
        this.#keptLength -= this.#kept.shift()!.length;
    }
  }

  class Vad extends VAD {
    label = 'audiosim.VAD';

    override get minSilenceDuration(): number {
      return SILENCE_MS;
    }

    stream(): Stream {
      return new Stream(this);
    }
  }

  return new Vad({ updateInterval: 20 });
}
