/** Mono PCM at the rate that it is labelled with. A muted line sends none. */
export interface AudioPacket {
  readonly kind: 'audio';
  readonly pcm: Int16Array;
  readonly rateHz: number;
}

/**
 * What travels between the caller and the agent. The agent may send audio faster than real time: the
 * caller's side queues it, obeys `clear`, `pause` and `resume`, and answers a `mark` with `played` once
 * everything before the mark has been played or cleared.
 */
export type Packet =
  | AudioPacket
  | { readonly kind: 'dtmf'; readonly digit: string }
  /** A typed turn, from the debugger's text mode. Only an agent that says it `takesText` is sent one. */
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'mark' | 'played'; readonly id: number }
  | { readonly kind: 'clear' | 'pause' | 'resume' | 'hangup' | 'transfer' };

/** One end of a call. */
export interface Line {
  send(packet: Packet): void;
  /** Packets that came before the first listener are delivered to it. */
  onPacket(listener: (packet: Packet) => void): void;
}
