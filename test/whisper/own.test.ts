import { expect, test } from 'vitest';
import { promote } from '../../src/regression/promote.ts';
import { runSuite } from '../../src/suite/run.ts';
import { needsProgram, needsTime } from '../support/needs.ts';
import { casesOf } from '../support/play.ts';

needsTime();

const OWN = { stt: 'own', tts: 'own', first_speaker: 'caller' };

test('a LiveKit session keeps its own recogniser and voice, and what it misheard is promoted to the virtual clock', async (context) => {
  needsProgram(context, 'pocketsphinx_continuous');
  needsProgram(context, 'espeak-ng');
  const { cases } = await runSuite(
    casesOf({
      ...OWN,
      agent: { module: 'test/whisper/own-plugins.sim.ts' },
      llm: { otherwise: 'Done.' },
      // The recogniser's grammar has no "fine".
      turns: [{ say: 'fine tickets please', expect: { reply: { contains: 'done' } } }],
    }),
  );
  const failedOn = ({ checks }: (typeof cases)[0]) =>
    checks.flatMap(({ name, status }) => (status === 'failed' ? [name] : []));
  const own = cases[0]!;
  expect(own).toMatchObject({
    error: null,
    clock: 'wall',
    turns: [{ heard: [expect.stringMatching(/^[fn]i[vn]e tickets please$/)] }],
  });
  expect(failedOn(own)).toEqual(['heard']);

  const [pinned] = (await runSuite(casesOf(promote(own).scenario))).cases;
  expect(pinned).toMatchObject({ clock: 'virtual', turns: [{ heard: own.turns[0]!.heard }] });
  expect(failedOn(pinned!)).toEqual(['heard']);
});

test('an agent of any stack that keeps its own parts is put on the wall clock', async () => {
  const scenario = { ...OWN, agent: { module: 'test/whisper/own-parts.sim.ts' }, turns: [{ say: 'hello' }] };
  const [result] = (await runSuite(casesOf(scenario))).cases;
  expect(result).toMatchObject({
    clock: 'wall',
    error: null,
    turns: [{ heard: ['yellow'], verdict: 'mismatch', reply_played: 'Beep' }],
  });
});
