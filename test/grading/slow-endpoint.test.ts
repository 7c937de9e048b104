import { expect, test } from 'vitest';
import { play } from '../support/play.ts';

test('an endpoint that is slow by its setting is blamed on min_delay, and not on the VAD', async () => {
  const turns = [{ say: 'Yes please', expect: { endpoint: { max: '800ms' } } }];
  const { checks } = await play({ endpointing: { min_delay: '1100ms' }, turns });
  expect(checks.find(({ name }) => name === 'endpoint')?.why).toBe(
    'the commit waited for min_delay (1100 ms)',
  );
});
