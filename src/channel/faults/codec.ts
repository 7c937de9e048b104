import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import { decodeAlaw, decodeMulaw, encodeAlaw, encodeMulaw } from '../../pcm/g711.ts';
import { openOpus } from '../../pcm/opus.ts';
import type { Fault, Stage } from '../fault.ts';
import { HALF_BAND_DELAY, HalfBand } from '../half-band.ts';

export const codec: Fault = ({ codec: name, opus_kbps = 24 }, context) => {
  if (!name || name === 'none') return undefined;
  context.blame('noise');
  if (name === 'opus') return opus(opus_kbps);
  return name === 'mulaw' ? g711(encodeMulaw, decodeMulaw) : g711(encodeAlaw, decodeAlaw);
};

function g711(encode: (pcm: Int16Array) => Uint8Array, decode: (codes: Uint8Array) => Int16Array): Stage {
  const down = new HalfBand(FRAME_SAMPLES / 2);
  const up = new HalfBand(FRAME_SAMPLES / 2);
  return {
    delay: HALF_BAND_DELAY,
    apply(parcel) {
      parcel.narrowband = decode(encode(down.halve(parcel.pcm)));
      parcel.pcm = up.double(parcel.narrowband);
    },
  };
}

function opus(kbps: number): Stage {
  const opened = openOpus(kbps);
  return {
    delay: opened.delaySamples,
    apply(parcel) {
      parcel.pcm = opened.carry(parcel.pcm, parcel.fate === 'lost');
      if (parcel.fate === 'lost') parcel.fate = 'arrives';
    },
    close: () => opened.close(),
  };
}
