import { once } from 'node:events';
import { sleep } from '../clock/clock.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Tools } from '../contracts/parts.ts';
import { messageOf } from '../errors/errors.ts';
import type { ToolMocks } from '../scenario/schema/llm.ts';
import { asData } from '../trace/recorder.ts';
import { failing, failureOf } from './tool-failures.ts';

interface ToolContext extends Pick<HostedCall, 'clock' | 'trace'> {
  readonly endCall: (by: 'agent' | 'transfer') => void;
}

/** Runs the scenario's mocks, or the real tools, and records every call. */
export function createTools(mocks: ToolMocks, { clock, trace, endCall }: ToolContext): Tools {
  const mockOf = (name: string) => (Object.hasOwn(mocks, name) ? mocks[name] : undefined);
  let calls = 0;

  async function run(
    name: string,
    real: (() => unknown) | undefined,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const mock = mockOf(name);
    if (!mock) {
      if (real) return real();
      throw failing(
        'missing',
        new Error(`the tool ${name} has no mock: add tools: { ${name}: { returns: … } } to the scenario`),
      );
    }
    const takes = sleep(clock, mock.takes);
    await (signal ? Promise.race([takes, once(signal, 'abort')]) : takes);
    if (signal?.aborted) throw failing('cancelled', new Error('cancelled'));
    if (mock.fails !== undefined) throw failing(undefined, new Error(mock.fails));
    // A copy, so that an agent which changes a result does not change the next one.
    return asData(mock.returns);
  }

  return {
    status(name) {
      const mock = mockOf(name);
      if (mock === undefined) return 'unnamed';
      return mock ? 'mocked' : 'cleared';
    },
    async call({ name, arguments: args }, real, signal) {
      const which = { call_id: `call_${++calls}`, name };
      trace.emit({ event: 'tool_execution_started', ...which, arguments: args });
      let result: unknown;
      try {
        result = await run(name, real, signal);
      } catch (error) {
        trace.emit({
          event: 'tool_execution_completed',
          ...which,
          error: messageOf(error),
          failure: failureOf(error),
        });
        throw error;
      }
      trace.emit({ event: 'tool_execution_completed', ...which, result: result ?? null });
      const ends = mockOf(name)?.ends_call;
      if (ends) {
        trace.note({ note: 'ended_by_mock' });
        endCall(ends === 'transfer' ? 'transfer' : 'agent');
      }
      return result;
    },
  };
}
