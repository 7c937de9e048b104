import { describe, expect, test } from 'vitest';
import { failuresOf } from '../faults/faults.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { calls, file, repliesOf, toolsOf } from './calls.ts';

const llm = {
  think: '800ms',
  rules: [
    { when: 'open', say: 'We open at nine.' },
    { when: '{n:number} tickets', call: { name: 'reserve', args: { count: '{n}' } }, say: 'Reserved.' },
    { asked: 'still there', say: 'Still there?' },
  ],
};
const OPEN = { say: 'When do you open' };

/** The final comes 250 ms after the preflight, so that much is gained at least, unless the words change. */
async function expectHeadStart(agent: object, turns: object[]) {
  const [plain, sent, revised] = await calls(
    agent,
    ...[{}, { eager: 'sent' }, { eager: 'revised' }].map((stt, index) => ({
      first_speaker: 'caller',
      llm,
      stt,
      turns: index === 1 ? turns : [OPEN],
    })),
  );
  const [usual, early, wrong] = [plain!, sent!, revised!].map((result) => {
    expect(failuresOf(result)).toEqual([]);
    expect(repliesOf(result)[0]).toBe('We open at nine.');
    return result.turns[0]!.timing.latency_ms!;
  });
  expect(usual! - early!).toBeGreaterThan(200);
  expect(Math.abs(usual! - wrong!)).toBeLessThan(60);
  return sent!;
}

test('an eager transcript starts the LLM early on LiveKit Node', async () => {
  await expectHeadStart({ module: file('clinic.ts') }, [OPEN]);
}, 120_000);

describe('Pipecat', () => {
  needsPython();

  test('an eager end of turn starts the LLM early, and the turn is answered once', async () => {
    const turns = [OPEN, { silence: '6s' }, { say: 'I need two tickets' }];
    const result = await expectHeadStart({ entry: file('eager.py'), python: PYTHON }, turns);
    expect(repliesOf(result)).toEqual(['We open at nine.', 'Still there?', 'Reserved.']);
    expect(toolsOf(result)).toEqual([['reserve', { count: 2 }]]);
  }, 120_000);
});
