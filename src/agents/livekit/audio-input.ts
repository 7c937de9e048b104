import { ReadableStream, type ReadableStreamDefaultController } from 'node:stream/web';
import type { voice } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import type { AudioPacket } from '../../contracts/line.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { rateConverter } from '../../pcm/rate-converter.ts';
import type { Rig } from './rig.ts';

export interface LineInput extends voice.AudioInput {
  push(packet: AudioPacket): void;
}

/** The caller's audio at one rate, as a room gives it. The SDK's resampler dithers, so it is never used. */
export function createAudioInput({ sdk }: Rig): LineInput {
  let frames: ReadableStreamDefaultController<AudioFrame>;
  const stream = new ReadableStream<AudioFrame>({ start: (controller) => void (frames = controller) });

  class Input extends sdk.AudioInput {
    #attached = true;
    readonly #convert = rateConverter(RATE_HZ);

    override get stream(): ReadableStream<AudioFrame> {
      return stream;
    }

    override setAttached(attached: boolean): void {
      this.#attached = attached;
    }

    // An older release calls only these two.
    override onAttached(): void {
      this.setAttached(true);
    }

    override onDetached(): void {
      this.setAttached(false);
    }

    push(packet: AudioPacket): void {
      const pcm = this.#convert(packet.pcm, packet.rateHz);
      if (this.#attached && pcm.length > 0) frames.enqueue(sdk.frame(pcm));
    }
  }

  return new Input();
}
