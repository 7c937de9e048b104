import { expect, test } from 'vitest';
import { energyVad } from '../../src/endpointing/energy-vad.ts';
import { concat } from '../../src/pcm/frames.ts';
import { type Segment, Segmenter } from '../../src/providers/whisper/segmenter.ts';
import { speak } from '../../src/tts-fake/voice.ts';

const SECOND = new Int16Array(16_000);
const { pcm: SPEECH } = speak(['I need fifteen tickets'], { voice: 'rms' });

function segmenter() {
  const segments: Segment[] = [];
  return { segments, stream: new Segmenter(energyVad, 4000, (segment) => segments.push(segment)) };
}

test('speech that outlasts the window of 30 s is cut, and none of it is lost or repeated', () => {
  const { segments, stream } = segmenter();
  const speech = concat(Array.from({ length: Math.ceil((70 * 16_000) / SPEECH.length) }, () => SPEECH));
  stream.push(concat([speech, SECOND]));
  expect(segments.map(({ pcm }) => pcm.length <= 30 * 16_000)).toEqual([true, true, true]);
  const joined = concat(segments.map(({ pcm }) => pcm));
  expect(speech.findIndex((sample, i) => sample !== joined[i])).toBe(-1);
});

test('a flush hands over the speech so far, once', () => {
  const { segments, stream } = segmenter();
  stream.push(concat([SECOND, SPEECH]));
  stream.flush();
  expect(segments).toHaveLength(1);
  stream.flush();
  stream.push(SECOND);
  expect(segments).toHaveLength(1);
});
