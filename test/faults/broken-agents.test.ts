import { describe, expect, test } from 'vitest';
import { runAll } from '../livekit/calls.ts';
import { needsPython } from '../support/python.ts';
import { caseOf, FAULTS, failuresOf, STACKS } from './faults.ts';
import { needsTime } from '../support/needs.ts';

describe.each(Object.entries(STACKS))('on %s', (_stack, file) => {
  if (file.endsWith('.py')) needsPython();
  if (file !== STACKS.defineAgent) needsTime();

  test(`each of ${FAULTS.length} faults is caught with its cause, by a check that the sound agent passes`, async () => {
    // A crash costs its process, so those come last.
    const faults = FAULTS.toSorted(([, a], [, b]) => Number(a === 'errored') - Number(b === 'errored'));
    const sound = [...new Set(faults.map(([, , , stated]) => stated))].map((stated) =>
      caseOf(file, '', stated),
    );
    const broken = faults.map(([fault, , , stated]) => caseOf(file, fault, stated));
    const failures = (await runAll([...sound, ...broken])).map(({ result }) => failuresOf(result));

    expect(failures.slice(0, sound.length).flat()).toEqual([]);
    const missed = faults.flatMap(([fault, check, cause], index) => {
      const found = failures[sound.length + index]!;
      return found.some((text) => text.startsWith(`${check} `) && cause.test(text)) ? [] : [{ fault, found }];
    });
    expect(missed).toEqual([]);
  }, 600_000);
});
