import { expect } from 'vitest';
import { matchers } from './api/matchers.ts';

declare module 'vitest' {
  interface Matchers<T> {
    /** Every check held, in a case or in a whole run. A known failure counts as a pass. */
    toPass(): void;
    /** Each spoken line, or only this turn (from 1), was heard as it was sent, formatting aside. */
    toBeHeardAsSent(turn?: number): void;
    /** The agent called this tool, with at least these arguments. */
    toHaveCalledTool(name: string, args?: Record<string, unknown>): void;
  }
}

expect.extend(matchers);
