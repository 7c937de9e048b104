import { expect, test } from 'vitest';
import { PowerSpectrum } from '../../src/pcm/spectrum.ts';
import { whiteNoise } from './rig.ts';

test.for([8, 16, 256, 512])('a spectrum of %i samples equals the Fourier sum', (size) => {
  const block = whiteNoise(size);
  const power = new PowerSpectrum(size).of(block);
  for (let bin = 0; bin < size / 2; bin++) {
    const sum = (wave: (angle: number) => number): number =>
      block.reduce(
        (total, x, i) => total + x * Math.sin((Math.PI * i) / size) * wave((2 * Math.PI * bin * i) / size),
        0,
      );
    expect(power[bin]).toBeCloseTo(sum(Math.cos) ** 2 + sum(Math.sin) ** 2, 8);
  }
});
