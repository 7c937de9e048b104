import { expect, test } from 'vitest';
import { VirtualClock } from '../../src/clock/virtual.ts';
import { Rtvi, rtviMessage } from '../../src/transports/pipecat/rtvi.ts';

test("keys that a bot's RTVI refuses fail the call, and its doubt about our version does not", () => {
  const failures: unknown[] = [];
  const rtvi = new Rtvi({ clock: new VirtualClock(), emit() {}, fail: (error) => failures.push(error) });
  for (const type of ['client-ready', 'dtmf']) {
    const data = { error: `Unsupported type ${type}` };
    rtvi.take(JSON.stringify({ ...rtviMessage(type, data), type: 'error-response' }));
  }
  expect(failures).toMatchObject([
    { class: 'config', message: expect.stringMatching(/Unsupported type dtmf.*as: tones/) },
  ]);
});
