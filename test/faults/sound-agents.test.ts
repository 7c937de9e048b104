import { describe, expect, test } from 'vitest';
import { runAll } from '../livekit/calls.ts';
import { needsPython } from '../support/python.ts';
import { failuresOf, STACKS } from './faults.ts';
import { soundCall } from './sound-calls.ts';
import { needsTime } from '../support/needs.ts';

const CALLS = Number(process.env.AUDIOSIM_TEST_SOUND_CALLS ?? 9);

describe.each(Object.entries(STACKS))('on %s', (_stack, file) => {
  if (file.endsWith('.py')) needsPython();
  if (file !== STACKS.defineAgent) needsTime();

  test(
    `a sound agent raises no alarm in ${CALLS} calls over clean, pstn and mobile lines`,
    async () => {
      const outcomes = await runAll(Array.from({ length: CALLS }, (_, seed) => soundCall(file, seed)));
      expect(
        outcomes.flatMap(({ result }) => failuresOf(result).map((text) => `seed ${result.seed}: ${text}`)),
      ).toEqual([]);
    },
    20_000 * CALLS,
  );
});

describe('on a mobile line', () => {
  needsPython();

  test('a last word whose end fell in a lost packet is recognised in time', async () => {
    const [outcome] = await runAll([soundCall(STACKS.Pipecat, 107)]);
    expect(outcome!.result.turns.at(-1)!.heard).toEqual(['Yes that is right']);
  });
});
