import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { callExpect, turnExpect } from '../../src/scenario/schema/expect.ts';
import { FRAME_TYPES } from '../../src/scenario/schema/occurrence.ts';
import { casesOf } from '../support/play.ts';

function load(rest: object) {
  return () => casesOf({ turns: [{ say: 'hello' }], ...rest });
}

test.each([
  ['TranscriptonFrame', 'did you mean TranscriptionFrame?'],
  ['audiorawframe', 'did you mean AudioRawFrame?'],
  ['session_close', 'did you mean session_closed?'],
  ['realtime_toolcall', 'did you mean realtime_tool_call?'],
  [{ event: 'transcript_finl' }, 'did you mean transcript_final?'],
  [{ role: 'agent' }, 'needs event or frame_type'],
])('%j is refused with advice', (name, advice) => {
  expect(load({ expect: { order: [name] } })).toThrow(advice);
});

test("Pipecat's own frame types are allowed, also those spelt much like ours", () => {
  expect(
    load({ expect: { required_events: ['BotStartedSpeakingFrame', 'TTSTextFrame', 'TranslationFrame'] } }),
  ).not.toThrow();
});

test('a known failure must name checks that exist', () => {
  expect(load({ known_failure: { reason: 'why', checks: ['tool'] } })).toThrow('did you mean tools?');
});

test.each([
  [{}, 'needs min, max or both'],
  [{ min: '2s', max: '1s' }, 'could never hold'],
])('the limits %j are refused', (latency, message) => {
  expect(load({ expect: { latency } })).toThrow(message);
});

test('a scenario can name every frame that the trace writes', () => {
  const written = readFileSync('src/trace/frames.ts', 'utf8').match(/(?<=')\w+Frame(?=')/g);
  expect(new Set(FRAME_TYPES)).toEqual(new Set(written));
});

test('the manual lists every check', () => {
  const manual = readFileSync('docs/checks.md', 'utf8');
  const names = [...Object.keys(turnExpect.shape), ...Object.keys(callExpect.shape)];
  expect(names.filter((name) => !manual.includes(`| \`${name}\``))).toEqual([]);
});
