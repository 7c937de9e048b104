import OpenAI from 'openai';
import { expect, test, vi } from 'vitest';
import { realAddress, standInVariables, vendorsFor } from '../../src/vendors/addresses.ts';
import { openai } from '../../src/vendors/openai/vendor.ts';
import { freePort } from '../support/livekit-server.ts';
import { openSocket, standIns } from './rig.ts';

const hello = { model: 'gpt-4.1', messages: [{ role: 'user' as const, content: 'Hello' }] };

test('a part that the agent keeps is passed on to its vendor, beside a stand-in at the same address', async () => {
  const vendor = await standIns({ llm: { think: 0, greeting: 'The real one.' } });
  const rig = await standIns({}, ({ name }, part) =>
    part === 'tts' ? undefined : `http://${vendor.host}${name === 'livekit' ? '/livekit' : ''}/v1`,
  );
  const client = new OpenAI({ baseURL: `http://${rig.host}/v1`, apiKey: 'none' });
  expect((await client.chat.completions.create(hello)).choices[0]!.message.content).toBe('The real one.');
  await client.audio.speech.create({ model: 'tts-1', voice: 'alloy', input: 'Hello' });

  const { socket, received } = await openSocket(`ws://${rig.host}/livekit/v1/stt?model=deepgram/nova-3`);
  socket.send(
    JSON.stringify({ type: 'session.create', settings: { sample_rate: '16000', encoding: 'pcm_s16le' } }),
  );
  await vi.waitFor(() => expect(received).toMatchObject([{ type: 'session.created' }]), 20_000);
  expect(vendor.events('vendor_called')).toMatchObject([
    { part: 'llm' },
    { part: 'stt', model: 'deepgram/nova-3' },
  ]);
  expect(rig.events('vendor_called')).toMatchObject([{ part: 'tts' }]);
});

test('a vendor that cannot be reached is reported', async () => {
  const port = await freePort();
  const rig = await standIns({}, () => `http://127.0.0.1:${port}/v1`);
  const answer = await fetch(`http://${rig.host}/v1/chat/completions`, {
    method: 'POST',
    body: JSON.stringify(hello),
  });
  expect(answer.status).toBe(502);
  expect(rig.problems).toEqual([
    `the agent's own model at 127.0.0.1:${port} cannot be reached (ECONNREFUSED)`,
  ]);
});

test('a vendor whose parts are all kept is not redirected, and a real key is never replaced', () => {
  expect(
    Object.keys(
      standInVariables(1, vendorsFor(['stt']), { DEEPGRAM_API_KEY: 'real', LIVEKIT_API_KEY: 'real' }),
    ).sort(),
  ).toEqual([
    'AUDIOSIM_DEEPGRAM_URL',
    'AUDIOSIM_REDIRECT',
    'LIVEKIT_INFERENCE_URL',
    'NODE_OPTIONS',
    'PYTHONPATH',
  ]);
});

test("the address that serve printed is not taken for the vendor's", () => {
  const env = standInVariables(8787, [openai], {});
  expect(realAddress(openai, env, 8787)).toBe('https://api.openai.com/v1');
  expect(realAddress(openai, env, 9000)).toBe('http://127.0.0.1:8787/v1');
});
