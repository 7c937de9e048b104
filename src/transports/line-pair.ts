import type { Line, Packet } from '../contracts/line.ts';

/** Hands packets to listeners, and keeps those that come before the first one. */
export class Inbox {
  readonly #listeners: ((packet: Packet) => void)[] = [];
  readonly #early: Packet[] = [];

  readonly deliver = (packet: Packet): void => {
    if (this.#listeners.length === 0) this.#early.push(packet);
    for (const listener of this.#listeners) listener(packet);
  };

  readonly onPacket = (listener: (packet: Packet) => void): void => {
    this.#listeners.push(listener);
    for (const packet of this.#early.splice(0)) listener(packet);
  };
}

/** Two ends with nothing between them. */
export function linePair(): [Line, Line] {
  const [near, far] = [new Inbox(), new Inbox()];
  return [
    { send: far.deliver, onPacket: near.onPacket },
    { send: near.deliver, onPacket: far.onPacket },
  ];
}
