import type { ReadableStream } from 'node:stream/web';
import type { AudioFrame } from '@livekit/rtc-node';

/**
 * Hands on each frame until the returned function is called. The SDK's base classes put two more web
 * streams in the way, and those are most of what a simulated call costs.
 */
export function readFrames(
  source: ReadableStream<AudioFrame>,
  take: (frame: AudioFrame) => void,
): () => void {
  const reader = source.getReader();
  let detached = false;
  const ignore = () => {};
  const onRead = ({ value }: { value?: AudioFrame }): void => {
    if (!value || detached) return;
    take(value);
    reader.read().then(onRead, ignore);
  };
  reader.read().then(onRead, ignore);
  return () => {
    detached = true;
    reader.releaseLock();
  };
}
