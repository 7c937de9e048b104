import { expect, test } from 'vitest';
import { renderSound } from '../../src/caller/sounds/sounds.ts';
import { randomStreams } from '../../src/clock/random.ts';
import { rmsDbfs } from '../../src/pcm/levels.ts';
import { sound } from '../../src/scenario/schema/sound.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { framesOf } from '../channel/rig.ts';

function render(written: unknown, seed = 0): Int16Array {
  return renderSound(sound.parse(written), {
    random: randomStreams(seed, 'case')('sound'),
    speak: (text, voice) => speak([text], { voice }).pcm,
  });
}

test.for(['cough', 'throat_clearing', 'laugh', 'door', 'typing', 'music', 'talk'])(
  '%s is as long as asked, audible, unclipped and repeatable',
  (kind) => {
    const pcm = render({ kind, duration: '730ms' });
    expect(pcm.length).toBe(730 * 16);
    expect(rmsDbfs(pcm)).toBeGreaterThan(-41);
    expect(pcm.every((sample) => Math.abs(sample) < 32_000)).toBe(true);
    expect(render({ kind, duration: '730ms' }).join()).toBe(pcm.join());
    expect(render({ kind, duration: '50ms' }).some(Boolean)).toBe(true);
  },
);

test.for([
  ['cough', 700],
  ['music', 3900],
] as const)('%s sounds without a gap for %i ms', ([kind, milliseconds]) => {
  const levels = framesOf(render(kind))
    .slice(0, milliseconds / 20)
    .map(rmsDbfs);
  expect(levels).toHaveLength(milliseconds / 20);
  expect(Math.min(...levels)).toBeGreaterThan(-40);
});

test('another seed gives another cough', () => {
  expect(render('cough', 1).join()).not.toBe(render('cough').join());
});
