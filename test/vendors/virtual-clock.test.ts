import { expect, test } from 'vitest';
import { randomStreams } from '../../src/clock/random.ts';
import { fromMs, toMs } from '../../src/clock/samples.ts';
import { VirtualClock } from '../../src/clock/virtual.ts';
import { Dialogue } from '../../src/llm-fake/dialogue.ts';
import { concat, toBytes } from '../../src/pcm/frames.ts';
import { planParts } from '../../src/scenario/parts.ts';
import { scenario as schema } from '../../src/scenario/schema/scenario.ts';
import { stt } from '../../src/scenario/schema/stt.ts';
import { createRecogniser } from '../../src/stt-fake/recogniser.ts';
import { Recorder } from '../../src/trace/recorder.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { deepgramListen } from '../../src/vendors/deepgram/listen.ts';
import { chatCompletions } from '../../src/vendors/openai/chat.ts';
import type { Backing } from '../../src/vendors/protocol.ts';

const LINE = 'I need fifteen tickets';

async function withNoSocket() {
  const scenario = schema.parse({
    llm: { think: '8s', otherwise: 'You said {heard}.' },
    turns: [{ say: LINE }],
  });
  const clock = new VirtualClock();
  const trace = new Recorder(clock);
  const random = randomStreams(0, 'vendors');
  const hearing = await createRecogniser(stt.parse({}), { clock, trace, random, language: 'en' });
  const utterance = speak([LINE], { voice: 'rms' });
  hearing.prime(1, scenario.turns[0]!, utterance);
  const dialogue = new Dialogue({ clock, trace, plan: planParts(scenario) });
  const backing: Backing = {
    clock,
    stt: hearing.recogniser,
    tts: { say: () => Promise.resolve(utterance) },
    chat: (request) => dialogue.answer(request),
    onCalled() {},
  };
  return { clock, backing, pcm: utterance.pcm };
}

test("Deepgram's stream ends an utterance after half a minute of virtual silence", async () => {
  const { clock, backing, pcm } = await withNoSocket();
  const sent: { atMs: number; last_word_end?: number }[] = [];
  const peer = {
    send: (json: string) => sent.push({ ...(JSON.parse(json) as object), atMs: toMs(clock.now()) }),
    close() {},
  };
  const query = new URLSearchParams({ encoding: 'linear16', utterance_end_ms: '30000' });
  const stream = deepgramListen(peer, query, backing);
  const audio = concat([pcm, new Int16Array(fromMs(32_000))]);
  for (let at = 0; at < audio.length; at += fromMs(20)) {
    await clock.advance(at + fromMs(20));
    stream.onMessage(Buffer.from(toBytes(audio.subarray(at, at + fromMs(20)))), true);
  }
  expect(sent).toMatchObject([
    { type: 'Results', channel: { alternatives: [{ transcript: LINE }] } },
    { type: 'UtteranceEnd' },
  ]);
  expect(Math.abs(sent[1]!.atMs - sent[1]!.last_word_end! * 1000 - 30_000)).toBeLessThanOrEqual(20);
});

test("OpenAI's chat answers after llm.think of virtual time", async () => {
  const { clock, backing } = await withNoSocket();
  const body = Buffer.from(JSON.stringify({ model: 'any', messages: [{ role: 'user', content: 'hello' }] }));
  const ended: unknown[] = [];
  const end = (json: string) => ended.push(toMs(clock.now()), JSON.parse(json));
  const { signal } = new AbortController();
  await clock.runUntil(
    chatCompletions({ body, signal }, { writeHead() {}, write() {}, end }, backing),
    fromMs(9000),
  );
  expect(ended).toMatchObject([8000, { choices: [{ message: { content: 'You said hello.' } }] }]);
});
