import type { Samples } from '../clock/samples.ts';
import { Fft } from '../pcm/fft.ts';
import { FRAME_SAMPLES } from '../pcm/frames.ts';
import { clampSample } from '../pcm/levels.ts';
import type { Parcel, Stage } from './fault.ts';
import { bandEnergy } from './speech-band.ts';

const SIZE = 1024;
/** A frame convolved with two frames of the response just fits the transform. */
const PART_FRAMES = 2;
const PART = PART_FRAMES * FRAME_SAMPLES;

interface Spectrum {
  readonly re: Float64Array;
  readonly im: Float64Array;
}

/** Applies an impulse response frame by frame, with no delay, by partitioned overlap-add. */
export class Convolver implements Stage {
  readonly #fft = new Fft(SIZE);
  readonly #parts: Spectrum[] = [];
  /** Newest first. A silent frame has no spectrum. */
  readonly #frames: (Spectrum | undefined)[] = [];
  readonly #sum: Spectrum = { re: new Float64Array(SIZE), im: new Float64Array(SIZE) };
  readonly #ahead = new Float64Array(SIZE);
  #lastSent: Samples = 0;

  /** The response is scaled so that the speech band keeps its level. */
  constructor(response: Float64Array) {
    const scale = Math.sqrt(bandEnergy(Float64Array.of(1)) / bandEnergy(response)) / SIZE;
    const scaled = response.map((sample) => sample * scale);
    for (let at = 0; at < scaled.length; at += PART) {
      this.#parts.push(this.#spectrumOf(scaled.subarray(at, at + PART)));
    }
  }

  apply(parcel: Parcel): void {
    const frames = this.#frames;
    const ahead = this.#ahead;
    // What was still ringing when the line was muted must not come out afterwards.
    if (parcel.sent - this.#lastSent > 2 * FRAME_SAMPLES) {
      frames.length = 0;
      ahead.fill(0);
    }
    this.#lastSent = parcel.sent;
    frames.unshift(parcel.pcm.some(Boolean) ? this.#spectrumOf(parcel.pcm) : undefined);
    frames.length = this.#parts.length * PART_FRAMES;
    if (frames.some(Boolean)) this.#addAhead();
    const pcm = new Int16Array(FRAME_SAMPLES);
    for (let i = 0; i < FRAME_SAMPLES; i++) pcm[i] = clampSample(ahead[i]!);
    ahead.copyWithin(0, FRAME_SAMPLES).fill(0, SIZE - FRAME_SAMPLES);
    parcel.pcm = pcm;
  }

  #addAhead(): void {
    const re = this.#sum.re.fill(0);
    const im = this.#sum.im.fill(0);
    for (const [index, { re: partRe, im: partIm }] of this.#parts.entries()) {
      const frame = this.#frames[index * PART_FRAMES];
      if (!frame) continue;
      for (let k = 0; k <= SIZE / 2; k++) {
        re[k]! += frame.re[k]! * partRe[k]! - frame.im[k]! * partIm[k]!;
        im[k]! += frame.re[k]! * partIm[k]! + frame.im[k]! * partRe[k]!;
      }
    }
    for (let k = 1; k < SIZE / 2; k++) {
      re[SIZE - k] = re[k]!;
      im[SIZE - k] = -im[k]!;
    }
    this.#fft.transform(im, re);
    for (let i = 0; i < SIZE; i++) this.#ahead[i]! += re[i]!;
  }

  #spectrumOf(samples: Int16Array | Float64Array): Spectrum {
    const spectrum = { re: new Float64Array(SIZE), im: new Float64Array(SIZE) };
    spectrum.re.set(samples);
    this.#fft.transform(spectrum.re, spectrum.im);
    return spectrum;
  }
}
