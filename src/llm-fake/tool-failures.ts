import type { ToolFailure } from '../trace/events.ts';

/** Kept beside the error, since the agent must get the very error that its tool threw. */
const kinds = new WeakMap<object, ToolFailure | undefined>();

/** Says how a tool failed with this error. Undefined is on purpose. */
export function failing<Thrown>(failure: ToolFailure | undefined, error: Thrown): Thrown {
  if (error instanceof Object) kinds.set(error, failure);
  return error;
}

export function failureOf(error: unknown): ToolFailure | undefined {
  if (!(error instanceof Error)) return 'crashed';
  if (kinds.has(error)) return kinds.get(error);
  if (error.name === 'ToolError' || error.constructor.name === 'ToolError') return undefined;
  return error.name === 'AbortError' ? 'cancelled' : 'crashed';
}

/** A module's mock throws in order to fail, unless the mock itself is broken. */
export async function runMock(mock: () => unknown): Promise<unknown> {
  try {
    return await mock();
  } catch (error) {
    throw error instanceof TypeError || error instanceof ReferenceError ? error : failing(undefined, error);
  }
}
