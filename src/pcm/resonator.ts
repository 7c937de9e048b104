import { RATE_HZ } from './frames.ts';

/** A two-pole resonance, such as a formant, with a gain of about one at its peak. */
export class Resonator {
  #gain = 0;
  #a1 = 0;
  #a2 = 0;
  #y1 = 0;
  #y2 = 0;

  constructor(centreHz: number, widthHz: number) {
    this.tune(centreHz, widthHz);
  }

  tune(centreHz: number, widthHz: number): void {
    const radius = Math.exp((-Math.PI * widthHz) / RATE_HZ);
    const angle = (2 * Math.PI * centreHz) / RATE_HZ;
    this.#a1 = 2 * radius * Math.cos(angle);
    this.#a2 = -radius * radius;
    this.#gain = (1 - radius * radius) * Math.sin(angle);
  }

  next(input: number): number {
    const output = this.#gain * input + this.#a1 * this.#y1 + this.#a2 * this.#y2;
    this.#y2 = this.#y1;
    this.#y1 = output;
    return output;
  }
}
