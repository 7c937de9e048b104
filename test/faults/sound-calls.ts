import { randomStreams } from '../../src/clock/random.ts';
import { caseOf } from './faults.ts';

const LINES = [
  'Good morning',
  'What are your hours',
  'Put it on my card please',
  'I would like two seats on Friday',
  'Yes that is right',
];
const CHANNELS = [{}, ...['pstn', 'mobile'].map((preset) => ({ preset, outbound: { preset } }))];
const OTHERWISE = [
  'Yes.',
  'Okay, got it.',
  'I heard you say {heard}.',
  'Right. Let me see. Is there anything else?',
];

/** A seeded call with no fault in the agent: any line, voices and replies, and at times a barge-in or a cough. */
export function soundCall(file: string, seed: number) {
  const random = randomStreams(seed, 'sound calls')('script');
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
  const line = () => ({ say: pick(LINES) });
  const start = { after: 'agent_speaking', by: `${300 + Math.floor(random() * 1500)}ms` };
  const middle = pick([
    [line()],
    [line()],
    [{ say: LINES[1] }, { say: 'Sorry, what about my card', start }],
    [{ say: LINES[1] }, { sound: 'cough', start }],
  ]);
  const made = caseOf(
    file,
    '',
    {
      channel: CHANNELS[seed % CHANNELS.length],
      tts: { voice: pick(['slt', 'rms', 'awb', 'kal16']) },
      turns: [line(), ...middle, line()],
    },
    seed,
  );
  return {
    ...made,
    written: { ...made.written, llm: { ...(made.written.llm as object), otherwise: pick(OTHERWISE) } },
  };
}
