import type { RealtimeModel } from '../realtime/model.ts';
import type { Backing, Peer, StreamProtocol } from './protocol.ts';

/** All that a speech-to-speech protocol needs, so that it can also run with no server around it. */
export interface RealtimeBacking extends Pick<Backing, 'onCalled'> {
  /** Throws between calls. */
  realtime(): RealtimeModel;
}

export type RealtimeProtocol = (
  peer: Peer,
  query: URLSearchParams,
  backing: RealtimeBacking,
) => ReturnType<StreamProtocol>;
