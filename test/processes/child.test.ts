import { once } from 'node:events';
import { expect, test } from 'vitest';
import { Child, describeEnding } from '../../src/processes/child.ts';

test('a process gives its lines and its exit status', async () => {
  const child = Child.spawn('sh', ['-c', 'echo out; printf err >&2; exit 3']);
  const lines: string[] = [];
  child.onLine((line) => lines.push(line));
  expect(describeEnding(await child.drained(5000))).toBe('exit status 3');
  expect(lines.toSorted()).toEqual(['err', 'out']);
});

test('a program that is missing ends without having run', async () => {
  const { startError } = await Child.spawn('audiosim-no-such-program', []).drained(5000);
  expect(startError?.code).toBe('ENOENT');
});

test('stopping a group ends what its leader started', async () => {
  const child = Child.spawn('sh', ['-c', 'sleep 600 & echo started; wait'], { group: true });
  await new Promise((resolve) => child.onLine(resolve));
  // The pipe stays open for as long as `sleep` lives.
  const closed = once(child.pipe(1)!, 'close');
  await child.stopWithin(0);
  await closed;
  expect(describeEnding(await child.exited)).toBe('signal SIGKILL');
});
