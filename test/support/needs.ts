import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { beforeEach, type TestContext } from 'vitest';

/** Skips the test when something beyond Node is missing. `.ci/run` installs it and refuses the skip. */
export function needs(context: TestContext, what: string, present: boolean): void {
  if (present) return;
  if (process.env.AUDIOSIM_TEST_NO_SKIP) throw new Error(`needs ${what}, which CI should have installed`);
  context.skip(`needs ${what}`);
}

export function needsProgram(context: TestContext, program: string): void {
  needs(context, `${program} on the PATH`, spawnSync('which', [program]).status === 0);
}

export function needsPath(context: TestContext, path: string, debianPackage: string): void {
  needs(context, `Debian's ${debianPackage}`, existsSync(path));
}

/** For the tests that make dozens of calls or processes, so that `npm test` stays quick. */
export function needsTime(): void {
  beforeEach((context) =>
    needs(context, 'time: set AUDIOSIM_TEST_SLOW=1', Boolean(process.env.AUDIOSIM_TEST_SLOW)),
  );
}
