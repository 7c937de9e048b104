import { describe, expect, it } from 'vitest';
import { toMs } from '../../src/clock/samples.ts';
import { VirtualClock } from '../../src/clock/virtual.ts';
import { createTools } from '../../src/llm-fake/tools.ts';
import { tools as mocks } from '../../src/scenario/schema/llm.ts';
import { Recorder } from '../../src/trace/recorder.ts';

function rig(written: object) {
  const clock = new VirtualClock();
  const trace = new Recorder(clock);
  const endings: [string, number][] = [];
  const endCall = (by: string) => endings.push([by, toMs(clock.now())]);
  const tools = createTools(mocks.parse(written), { clock, trace, endCall });
  const call = async (name: string, real?: () => unknown) => {
    const work = tools.call({ name, arguments: {} }, real);
    await clock.runUntil(work, 160_000);
    return work;
  };
  const events = () =>
    trace.entries.flatMap((entry) =>
      entry.kind === 'event' ? [{ ...entry.event, ms: toMs(entry.at) }] : [],
    );
  return { tools, call, events, endings };
}

describe('tools', () => {
  it('a mock takes its time, wins over the real tool, and is recorded', async () => {
    const { call, events } = rig({ find: { takes: '800ms', returns: { id: 7 } } });
    expect(await call('find', () => 'real')).toEqual({ id: 7 });
    expect(events()).toMatchObject([
      { event: 'tool_execution_started', call_id: 'call_1', ms: 0 },
      { event: 'tool_execution_completed', call_id: 'call_1', result: { id: 7 }, ms: 800 },
    ]);
  });

  it('a cleared mock lets the real tool run', async () => {
    const { tools, call } = rig({ find: null, hold: {} });
    expect(['find', 'hold', 'toString'].map((name) => tools.status(name))).toEqual([
      'cleared',
      'mocked',
      'unnamed',
    ]);
    expect(await call('find', () => 'real')).toBe('real');
  });

  it('a tool with nothing behind it says how to mock it', async () => {
    await expect(rig({}).call('find')).rejects.toThrow('tools: { find: { returns:');
  });

  it('a tool ends the call as it completes, unless it fails', async () => {
    const { call, endings } = rig({
      busy: { fails: 'nobody there', ends_call: 'transfer' },
      leave: { takes: '1s', ends_call: 'hangup' },
    });
    await expect(call('busy')).rejects.toThrow('nobody there');
    await call('leave');
    expect(endings).toEqual([['agent', 1000]]);
  });
});
