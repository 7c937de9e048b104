import { expect, test } from 'vitest';
import { needsPython, PYTHON } from '../support/python.ts';
import { BOX_OFFICE, call, expectBoxOffice } from './rig.ts';

needsPython();

test("a Python agent on Deepgram's and OpenAI's plugins mishears, splits and yields over the console", async () => {
  const { events } = await expectBoxOffice('console', { command: [PYTHON, 'plugins.py'] });
  expect(events('vendor_called')).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ vendor: 'deepgram', model: 'nova-3', language: 'en', keyterms: ['matinee'] }),
      expect.objectContaining({ vendor: 'openai', model: 'gpt-4.1-mini', tools: ['reserve'] }),
    ]),
  );
});

test("a Python agent from LiveKit's template does the same, with the command that starts its worker", async () => {
  const { events } = await expectBoxOffice('console', { command: [PYTHON, 'template.py', 'dev'] });
  const models = events('vendor_called').map(({ model }) => model);
  expect(new Set(models)).toEqual(new Set(['deepgram/nova-3', 'openai/gpt-4.1-mini', 'cartesia/sonic-3']));
});

// It needs no Python, but is too long for a run of the tests with Node alone.
test("so does a Node agent from LiveKit's template", async () => {
  const { events } = await expectBoxOffice('console', { command: [process.execPath, 'template.js'] });
  expect(events('agent_interrupted')).toHaveLength(1);
});

test('an entrypoint that throws fails the call with its traceback, though its process lives on', async () => {
  const { error, log } = await call(
    'console',
    { ...BOX_OFFICE, agent: { command: [PYTHON, 'plugins.py'] } },
    { FAULT: '1' },
  );
  expect(error).toEqual({ class: 'agent', message: "the agent's entrypoint threw" });
  expect(log).toContain('the box office is shut');
});
