// Writes fixtures/audio/ with the project's own voice. Run `npm run build` first.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { fromMs } from '../dist/clock/samples.js';
import { writeWhole } from '../dist/files/write.js';
import { RATE_HZ } from '../dist/pcm/frames.js';
import { encodeMulaw } from '../dist/pcm/g711.js';
import { resample } from '../dist/pcm/resample.js';
import { encodeWav } from '../dist/pcm/write-wav.js';
import { speak } from '../dist/tts-fake/voice.js';

const { WaveFile } = createRequire(import.meta.url)('wavefile');

const TELEPHONE_HZ = 8000;
/** A recording starts before its speaker does and stops after. */
const MARGIN = { pause: fromMs(200) };

function record(...parts) {
  return speak([MARGIN, ...parts, MARGIN], { voice: 'rms' }).pcm;
}

function telephoneWav(pcm) {
  const wav = new WaveFile();
  wav.fromScratch(1, TELEPHONE_HZ, '8m', encodeMulaw(resample(pcm, RATE_HZ, TELEPHONE_HZ)));
  return wav.toBuffer();
}

const files = {
  'refund.wav': encodeWav([record('I would like a refund for order four two seven')]),
  'order.wav': telephoneWav(record('sixty tickets please')),
  'hesitation.wav': encodeWav([
    record('my number is four one five', { pause: fromMs(900) }, 'two two seven'),
  ]),
};

for (const [name, bytes] of Object.entries(files)) {
  writeWhole(fileURLToPath(new URL(`../fixtures/audio/${name}`, import.meta.url)), bytes);
}
