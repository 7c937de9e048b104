import type { APIConnectOptions, tts } from '@livekit/agents';
import type { Cancel } from '../../clock/clock.ts';
import type { Samples } from '../../clock/samples.ts';
import type { Utterance } from '../../contracts/speech.ts';
import { AudiosimError, messageOf } from '../../errors/errors.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { resample } from '../../pcm/resample.ts';
import type { Rig } from './rig.ts';

const WHOLE_SENTENCES = /^.*(?:[.!?؟।]\s|[。！？])/s;

/** The call's voice as a streaming TTS plugin with word timings, at the sample rate of `like`. */
export function createTts({ sdk, call }: Rig, like?: tts.TTS): tts.TTS {
  const { tts, APIConnectionError, createTimedString } = sdk.agents;
  const rateHz = like?.sampleRate ?? RATE_HZ;
  let requests = 0;

  /** A failure is returned, since it may come before anything awaits it. */
  async function say(text: string): Promise<Utterance | Error> {
    try {
      return await call.parts.tts.say(text.trim());
    } catch (error) {
      if (error instanceof AudiosimError) call.fail(error);
      // A retry would find the text already consumed, and hide the failure.
      return new APIConnectionError({ message: messageOf(error), options: { retryable: false } });
    }
  }

  function synthesized({ pcm, words }: Utterance, offset: Samples): tts.SynthesizedAudio {
    const id = `speech_${++requests}`;
    const timedTranscripts = words.map(({ text, start, end }) =>
      createTimedString({
        text: `${text} `,
        startTime: (offset + start) / RATE_HZ,
        endTime: (offset + end) / RATE_HZ,
      }),
    );
    const frame = sdk.frame(resample(pcm, RATE_HZ, rateHz), rateHz);
    return { requestId: id, segmentId: id, frame, final: true, timedTranscripts };
  }

  class Stream extends tts.SynthesizeStream {
    label = 'audiosim.SynthesizeStream';
    #unspoken = '';
    #offset: Samples = 0;
    #failure: Error | undefined;
    #spoken = Promise.resolve();

    protected async run(): Promise<void> {
      let cancel: Cancel | undefined;
      for await (const text of this.input) {
        cancel?.();
        if (typeof text !== 'string') {
          this.#speak(this.#unspoken.length);
          continue;
        }
        this.#unspoken += text;
        // Text that comes at once is one utterance. When the rest is slow, whole sentences go ahead.
        cancel = call.clock.at(call.clock.now(), () => {
          this.#speak(WHOLE_SENTENCES.exec(this.#unspoken)?.[0].length ?? 0);
        });
      }
      cancel?.();
      this.#speak(this.#unspoken.length);
      await this.#spoken;
      if (this.abortSignal.aborted) return;
      if (this.#failure) throw this.#failure;
      this.queue.put(tts.SynthesizeStream.END_OF_STREAM);
    }

    #speak(length: number): void {
      const text = this.#unspoken.slice(0, length);
      this.#unspoken = this.#unspoken.slice(length);
      if (!text.trim() || this.abortSignal.aborted) return;
      this.markStarted?.();
      this.#spoken = Promise.all([say(text), this.#spoken]).then(([utterance]) => {
        if (utterance instanceof Error) this.#failure ??= utterance;
        else if (!this.#failure && !this.abortSignal.aborted) this.#put(utterance);
      });
    }

    #put(utterance: Utterance): void {
      this.queue.put(synthesized(utterance, this.#offset));
      this.#offset += utterance.pcm.length;
    }
  }

  class Chunked extends tts.ChunkedStream {
    label = 'audiosim.ChunkedStream';

    protected async run(): Promise<void> {
      const utterance = await say(this.inputText);
      if (this.abortSignal.aborted) return;
      if (utterance instanceof Error) throw utterance;
      this.queue.put(synthesized(utterance, 0));
    }
  }

  class Tts extends tts.TTS {
    label = 'audiosim.TTS';

    synthesize(text: string, connOptions?: APIConnectOptions, abortSignal?: AbortSignal): tts.ChunkedStream {
      return new Chunked(text, this, connOptions, abortSignal);
    }

    stream(options?: { connOptions?: APIConnectOptions }): tts.SynthesizeStream {
      return new Stream(this, options?.connOptions);
    }
  }

  // The timings are for the audio output alone: the chat history keeps the text as the agent wrote it.
  return new Tts(rateHz, 1, { streaming: true, alignedTranscript: false });
}
