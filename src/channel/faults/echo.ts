import { fromMs, type Samples } from '../../clock/samples.ts';
import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import { clampSample, gainFromDb } from '../../pcm/levels.ts';
import type { Fault } from '../fault.ts';

/** What reached the caller's ear leaks back to the agent. */
export const echo: Fault = ({ echo: asked }, context) => {
  if (!asked || asked === 'none') return undefined;
  context.blame('noise');
  context.trace.note({ note: 'line_echoes', direction: context.direction });
  const gain = gainFromDb(asked.gain_db ?? -15);
  const delay = asked.delay ?? fromMs(100);
  const overheard: { readonly frame: Int16Array; readonly returns: Samples }[] = [];
  return {
    overhear(frame, at) {
      while ((overheard[0]?.returns ?? Infinity) < at - FRAME_SAMPLES) overheard.shift();
      if (frame.some(Boolean)) overheard.push({ frame, returns: at + delay });
    },
    apply(parcel) {
      for (const { frame, returns } of overheard) {
        const offset = returns - parcel.sent;
        if (Math.abs(offset) >= FRAME_SAMPLES) continue;
        const pcm = parcel.pcm.slice();
        for (let i = Math.max(0, offset); i < FRAME_SAMPLES + Math.min(0, offset); i++) {
          pcm[i] = clampSample(pcm[i]! + gain * frame[i - offset]!);
        }
        parcel.pcm = pcm;
      }
    },
  };
};
