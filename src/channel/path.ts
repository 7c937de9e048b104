import type { Samples } from '../clock/samples.ts';
import type { AudioPacket } from '../contracts/line.ts';
import { FRAME_SAMPLES, Framer, RATE_HZ } from '../pcm/frames.ts';
import type { Parcel, Stage } from './fault.ts';

/** `quiet`: the sender was silent. */
export type Arrival = AudioPacket & { readonly quiet: boolean };

/** One direction of the line: the faults, then the wait, then the packets. Packets never overtake. */
export class Path {
  readonly #stages: readonly Stage[];
  readonly #frameSize: Samples | undefined;
  readonly #travelling: Parcel[] = [];
  readonly #keys: { readonly digit: string; readonly due: Samples }[] = [];
  #soundArrived: Samples = -Infinity;
  #framing: { readonly framer: Framer; last: Parcel } | undefined;

  constructor(stages: readonly Stage[], frameSize: Samples | undefined) {
    this.#stages = stages;
    this.#frameSize = frameSize;
  }

  /** The delay that is the same for all audio. A packet cannot leave until it is full. */
  get delay(): Samples {
    const filling = Math.max(0, (this.#frameSize ?? 0) - FRAME_SAMPLES);
    return this.#stages.reduce((sum, stage) => sum + (stage.delay ?? 0), filling);
  }

  /** Whether a sound or a key that was sent has yet to arrive in full. */
  holdsSound(at: Samples): boolean {
    // The end of a sound can lie in the next parcel, or in a packet that is still filling.
    const mayTrail = this.delay > 0 && at < this.#soundArrived + (this.#frameSize ?? FRAME_SAMPLES);
    return mayTrail || this.#keys.length > 0 || this.#travelling.some(({ quiet }) => !quiet);
  }

  /** Key events are never lost, and never overtake the audio. Call it after `carry`. */
  carryKeys(digits: readonly string[], at: Samples): string[] {
    if (digits.length > 0 && !this.#stages.some((stage) => stage.blocks?.(at))) {
      const due = this.#travelling.reduce((latest, parcel) => Math.max(latest, parcel.due), at);
      for (const digit of digits) this.#keys.push({ digit, due });
    }
    const arrived: string[] = [];
    while ((this.#keys[0]?.due ?? Infinity) <= at) arrived.push(this.#keys.shift()!.digit);
    return arrived;
  }

  /** Sends the frame that ends at `at`, if there is one, and gives what has arrived by then. */
  carry(frame: Int16Array | null, at: Samples): Arrival[] {
    if (frame) this.#send(frame, at);
    const arrivals: Arrival[] = [];
    while ((this.#travelling[0]?.due ?? Infinity) <= at) {
      const parcel = this.#travelling.shift()!;
      if (!parcel.quiet) this.#soundArrived = at;
      for (const pcm of this.#cut(parcel)) arrivals.push(arrival(pcm, parcel));
    }
    if (!frame && this.#framing && this.#travelling.length === 0) {
      for (const pcm of this.#framing.framer.flush()) arrivals.push(arrival(pcm, this.#framing.last));
    }
    return arrivals;
  }

  overhear(frame: Int16Array, at: Samples): void {
    for (const stage of this.#stages) stage.overhear?.(frame, at);
  }

  close(): void {
    for (const stage of this.#stages) stage.close?.();
  }

  #send(pcm: Int16Array, at: Samples): void {
    let sounding = 0;
    while (pcm[sounding] === 0) sounding++;
    const parcel: Parcel = {
      pcm,
      actualHz: RATE_HZ,
      labelHz: RATE_HZ,
      narrowband: undefined,
      sent: at,
      due: at,
      quiet: sounding === pcm.length,
      fate: 'arrives',
    };
    for (const stage of this.#stages) stage.apply(parcel);
    if (parcel.fate === 'lost') parcel.pcm = new Int16Array(parcel.pcm.length);
    if (parcel.fate !== 'dropped') this.#travelling.push(parcel);
  }

  #cut(parcel: Parcel): Int16Array[] {
    if (this.#frameSize === undefined) return [parcel.pcm];
    this.#framing ??= {
      framer: new Framer(Math.round((this.#frameSize * parcel.actualHz) / RATE_HZ)),
      last: parcel,
    };
    this.#framing.last = parcel;
    return this.#framing.framer.push(parcel.pcm);
  }
}

function arrival(pcm: Int16Array, { labelHz, quiet }: Parcel): Arrival {
  return { kind: 'audio', pcm, rateHz: labelHz, quiet };
}
