import { describe, expect, it } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { applyGain, rmsDbfs } from '../../src/pcm/levels.ts';
import { humanSpeech, TEST_DATA } from '../listening/human.ts';
import { needsPath, needsProgram } from '../support/needs.ts';
import { atLevel, findSpeech, mix, noise, silence, voice } from './signals.ts';

const line = voice('My number is nine one nine');
const lineMs = line.length / 16;

function expectOne(found: [number, number][], start: number, end: number, withinMs: number) {
  expect(found).toHaveLength(1);
  expect(Math.abs(found[0]![0] - start)).toBeLessThanOrEqual(withinMs);
  expect(Math.abs(found[0]![1] - end)).toBeLessThanOrEqual(withinMs);
}

describe('the energy VAD', () => {
  it.for([0, 1003])('finds the edges of a voice that starts %i ms into a silent line', (startMs) => {
    for (const pcm of [line, voice('Six tickets please'), voice('My number is nine one nine', 'slt')]) {
      const found = findSpeech(concat([silence(startMs), pcm, silence(400)]));
      expectOne(found, startMs, startMs + pcm.length / 16, 1);
    }
  });

  it('gives the same events however the audio is cut', () => {
    const pcm = mix(concat([silence(500), line, silence(600)]), noise('pink', 60_000, -40));
    for (const chunk of [1, 77, 480, pcm.length]) expect(findSpeech(pcm, chunk)).toEqual(findSpeech(pcm));
  });

  it('ignores a 30 ms click, bridges a 240 ms pause and stops at one of 270 ms', () => {
    expect(findSpeech(concat([silence(500), noise('white', 480, -20), silence(500)]))).toEqual([]);
    expect(findSpeech(concat([line, silence(240), line, silence(400)]))).toHaveLength(1);
    expect(findSpeech(concat([line, silence(270), line, silence(400)]))).toHaveLength(2);
  });

  it('finds speech at -55 dBFS over a quiet floor', () => {
    const pcm = concat([silence(1000), atLevel(line, -55), silence(600)]);
    expectOne(findSpeech(mix(pcm, noise('white', pcm.length, -75))), 1000, 1000 + lineMs, 50);
  });

  describe.for(['white', 'pink'] as const)('in %s noise', (kind) => {
    it.for([0, 1000])('finds speech at 10 dB SNR that starts at %i ms', (startMs) => {
      const pcm = concat([silence(startMs), line, silence(400)]);
      const found = findSpeech(mix(pcm, noise(kind, pcm.length, rmsDbfs(line) - 10)));
      expectOne(found, startMs, startMs + lineMs, 150);
    });

    it('lets go of noise that begins later, and still finds speech in it', () => {
      const pcm = concat([silence(1500), line, silence(400)]);
      const noisy = mix(pcm, noise(kind, pcm.length, rmsDbfs(line) - 10));
      const [mistake, ...rest] = findSpeech(concat([silence(1000), noisy]));
      expect(mistake![1] - mistake![0]).toBeLessThan(20);
      expectOne(rest, 2500, 2500 + lineMs, 150);
    });

    it('hears nothing in lost packets, or when the noise comes back after a mute', () => {
      const pcm = noise(kind, 160_000, -30);
      for (let loss = 1; loss < 20; loss++) pcm.fill(0, loss * 4800, loss * 4800 + 320 * (1 + (loss % 3)));
      pcm.fill(0, 112_000, 128_000);
      expect(findSpeech(pcm)).toEqual([]);
    });
  });

  it('ends human recordings near their last word, also 25 dB quieter', (context) => {
    needsPath(context, TEST_DATA, 'pocketsphinx-testdata');
    needsProgram(context, 'pocketsphinx_batch');
    for (const { pcm, words } of humanSpeech()) {
      for (const gainDb of [0, -25]) {
        const found = findSpeech(concat([silence(500), applyGain(pcm, gainDb), silence(500)]));
        expect(found).toHaveLength(1);
        const lateMs = found[0]![1] - 500 - words.at(-1)!.end / 16;
        expect(lateMs).toBeGreaterThan(-100);
        expect(lateMs).toBeLessThan(100);
      }
    }
  });

  it('takes the room inside and after a recording for silence', () => {
    const speech = concat([silence(150), line, silence(700), line, silence(900)]);
    const recording = mix(speech, noise('pink', speech.length, -50));
    const found = findSpeech(concat([silence(1000), recording, silence(500)]));
    expect(found).toHaveLength(2);
    expect(Math.abs(found[0]![1] - (1150 + lineMs))).toBeLessThan(60);
    expectOne(found.slice(1), 1850 + lineMs, 1850 + 2 * lineMs, 60);
  });
});
