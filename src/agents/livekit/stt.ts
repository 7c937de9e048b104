import type { ReadableStream } from 'node:stream/web';
import type { APIConnectOptions, stt } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import type { RecogniserEvent, RecogniserStream } from '../../contracts/parts.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { RECOGNIZE } from './internals.ts';
import { readFrames } from './read-frames.ts';
import type { Rig } from './rig.ts';

type Transcript = Extract<RecogniserEvent, { text: string }>;

export interface SimulatedStt extends stt.STT {
  /** Tells every open stream that no more audio follows. */
  flushStreams(): void;
}

/** The call's recogniser as a streaming STT plugin. It sends interims unless `like` declares none. */
export function createStt({ sdk, call }: Rig, like?: stt.STT): SimulatedStt {
  const { stt, APIConnectionError, normalizeLanguage } = sdk.agents;
  const { SpeechEventType } = stt;
  const streams = new Set<Stream>();

  function speechEvent(
    { kind, isEager, text, language, start, end }: Transcript,
    offsetS: number,
  ): stt.SpeechEvent {
    const times = { startTime: offsetS + start / RATE_HZ, endTime: offsetS + end / RATE_HZ };
    const unfinished = isEager ? SpeechEventType.PREFLIGHT_TRANSCRIPT : SpeechEventType.INTERIM_TRANSCRIPT;
    return {
      type: kind === 'final' ? SpeechEventType.FINAL_TRANSCRIPT : unfinished,
      alternatives: [{ text, language: normalizeLanguage(language), confidence: 1, ...times }],
    };
  }

  class Stream extends stt.SpeechStream {
    label = 'audiosim.SpeechStream';
    #connection: RecogniserStream | undefined;
    /** Audio that came while there was no connection. Vendors' plugins queue it too. */
    #backlog: AudioFrame[] = [];
    #inSpeech = false;
    #detach: (() => void) | undefined;
    #finish: (() => void) | undefined;

    override updateInputStream(audio: ReadableStream<AudioFrame>): void {
      this.#detach = readFrames(audio, (frame) => this.pushFrame(frame));
    }

    override detachInputStream(): void {
      this.#detach?.();
    }

    override pushFrame(frame: AudioFrame): void {
      if (this.#connection) this.#connection.push(frame.data, frame.sampleRate);
      else if (!this.closed) this.#backlog.push(frame);
    }

    override flush(): void {
      void this.#connection?.flush();
    }

    override endInput(): void {
      super.endInput();
      void this.#connection?.flush().then(this.#finish);
    }

    override close(): void {
      streams.delete(this);
      this.#disconnect();
      this.#finish?.();
      super.close();
    }

    /** The SDK runs this again, after its own back-off, when it rejects. */
    protected run(): Promise<void> {
      if (this.closed) return Promise.resolve();
      return new Promise((resolve, reject) => {
        this.#finish = resolve;
        this.#connection = call.parts.stt.open((event) => {
          if (event.kind !== 'disconnected') return this.#deliver(event);
          this.#disconnect();
          const message = 'the recogniser disconnected';
          call.emit({ event: 'error', source: 'stt', message });
          reject(new APIConnectionError({ message }));
        });
        for (const frame of this.#backlog.splice(0)) this.pushFrame(frame);
        if (this.input.closed) void this.#connection?.flush().then(resolve);
      });
    }

    #disconnect(): void {
      this.#connection?.close();
      this.#connection = undefined;
    }

    /** The start and end events matter only to a session with `turnDetection: 'stt'`. */
    #deliver(transcript: Transcript): void {
      if (this.queue.closed) return;
      if (!this.#inSpeech) this.queue.put({ type: SpeechEventType.START_OF_SPEECH });
      this.#inSpeech = transcript.kind === 'interim';
      if (this.#inSpeech && like?.capabilities.interimResults === false) return;
      this.queue.put(speechEvent(transcript, this.startTimeOffset));
      if (!this.#inSpeech) this.queue.put({ type: SpeechEventType.END_OF_SPEECH });
    }
  }

  class Stt extends stt.STT {
    label = 'audiosim.STT';

    stream(options?: { connOptions?: APIConnectOptions }): stt.SpeechStream {
      const stream = new Stream(this, undefined, options?.connOptions);
      streams.add(stream);
      return stream;
    }

    flushStreams(): void {
      for (const stream of streams) stream.flush();
    }

    protected async [RECOGNIZE](audio: AudioFrame | AudioFrame[]): Promise<stt.SpeechEvent> {
      const finals: Transcript[] = [];
      const connection = call.parts.stt.open((event) => event.kind === 'final' && finals.push(event));
      for (const frame of [audio].flat()) connection.push(frame.data, frame.sampleRate);
      await connection.flush();
      connection.close();
      const text = finals.map((final) => final.text).join(' ');
      const { language } = call.scenario.caller;
      const span = { start: finals[0]?.start ?? 0, end: finals.at(-1)?.end ?? 0 };
      return speechEvent({ kind: 'final', text, language, ...span }, 0);
    }
  }

  // Without aligned transcripts the SDK never starts its adaptive interruption, which runs in the cloud.
  return new Stt({ streaming: true, interimResults: true, alignedTranscript: false });
}
