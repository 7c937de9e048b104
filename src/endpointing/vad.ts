import type { Clock } from '../clock/clock.ts';
import type { Vad } from '../contracts/parts.ts';
import { energyVad } from './energy-vad.ts';

export async function createVad(kind: 'energy' | 'silero', clock: Clock): Promise<Vad> {
  if (kind === 'energy') return energyVad;
  const { loadSileroVad } = await import('./silero-vad.ts');
  return loadSileroVad(clock);
}
