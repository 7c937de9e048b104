import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openAudio } from '../../src/pcm/read-audio.ts';
import { openWhisper } from '../../src/providers/whisper/whisper.ts';
import { compareTexts } from '../../src/text/compare.ts';
import { CONFIRMATION, caseOf, FAULTS } from '../faults/faults.ts';
import { runAll } from '../livekit/calls.ts';
import { projectWithWhisper } from './rig.ts';

test("Whisper, given the agent's channel, agrees with reply_played on which broken voices can be understood", async (context) => {
  const { dir } = projectWithWhisper(context);
  const faults = [
    '',
    ...FAULTS.map(([fault]) => fault).slice(
      0,
      FAULTS.findIndex(([fault]) => fault === 'no_answer'),
    ),
  ];
  const cases = faults.map((fault) => ({ ...caseOf('defined.ts', fault), id: fault || 'sound' }));
  const outcomes = await runAll(cases, { audioDir: dir, audioName: ({ id }) => id });
  const transcribe = await openWhisper({ model: 'whisper', dir, language: 'en', shownAs: 'whisper' });

  const verdicts = [];
  for (const { result } of outcomes) {
    const { timing, reply_played: played } = result.turns[1]!;
    const audio = await openAudio(join(dir, `${result.id}.wav`), result.id);
    const heard = await transcribe(
      audio.read({ channel: 2, from: timing.speech_end_ms! * 16, shownAs: result.id }),
    );
    const [ear, whisper] = [played ?? '', heard].map(
      (text) => compareTexts(CONFIRMATION, text).verdict !== 'mismatch',
    );
    verdicts.push({ fault: result.id, ear, whisper, heard });
  }
  expect(verdicts.filter(({ ear, whisper }) => ear !== whisper)).toEqual([]);
  expect(verdicts.filter(({ ear }) => ear).map(({ fault }) => fault)).toEqual(['sound', 'long_gap']);
}, 300_000);
