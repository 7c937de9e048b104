import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sleep } from '../../src/clock/clock.ts';
import { VirtualClock } from '../../src/clock/virtual.ts';

test('timers fire by time, ties in the order they were made, and a cancelled one never', async () => {
  const clock = new VirtualClock();
  const fired: string[] = [];
  const at = (time: number, name: string) => clock.at(time, () => fired.push(`${name}@${clock.now()}`));
  at(20, 'a');
  at(10, 'b');
  at(20, 'c');
  at(15, 'cancelled')();
  at(31, 'beyond');
  await clock.advance(30);
  expect([fired, clock.now()]).toEqual([['b@10', 'a@20', 'c@20'], 30]);
});

test('a hold keeps the clock still, then its charge passes', async () => {
  const clock = new VirtualClock();
  const during = setTimeout(10).then(() => clock.now());
  const after = clock.hold('I/O', during, 100).then(() => clock.now());
  await clock.advance(500);
  expect([await during, await after]).toEqual([0, 100]);
});

test('a probe holds the clock for as long as it sees work', async () => {
  const clock = new VirtualClock();
  let work: string | undefined = 'reading';
  clock.holdWhile(() => work);
  const advancing = clock.advance(500);
  await setTimeout(10);
  expect([clock.now(), clock.holds]).toEqual([0, ['reading']]);
  work = undefined;
  await advancing;
  expect(clock.now()).toBe(500);
});

test('runUntil stops where the work ends, or gives up at its limit', async () => {
  const clock = new VirtualClock();
  expect([await clock.runUntil(sleep(clock, 40), 100), clock.now()]).toEqual([true, 40]);
  expect([await clock.runUntil(sleep(clock, 101), 100), clock.now()]).toEqual([false, 140]);
});
