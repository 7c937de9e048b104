import { join } from 'node:path';
import type { CaseResult } from '../../src/artifact/run.ts';
import { casesOf } from '../support/play.ts';
import { PYTHON } from '../support/python.ts';

export const STACKS = {
  defineAgent: 'defined.ts',
  'LiveKit Node': 'livekit.ts',
  'LiveKit Python': 'on_livekit.py',
  Pipecat: 'on_pipecat.py',
};

export const CONFIRMATION = 'Your card was charged fifteen dollars and the tickets will arrive on Tuesday.';

export const SHOP = {
  first_speaker: 'caller',
  timeout: '12s',
  llm: {
    rules: [
      { when: 'refund', call: { name: 'refund' } },
      {
        when: 'hours',
        say: 'We are open from nine to five on weekdays and from ten to four at the weekend.',
      },
      { when: 'card', call: { name: 'charge', args: { amount: 15 } }, say: CONFIRMATION },
    ],
    otherwise: 'Hello there.',
  },
};

const HELLO = { say: 'Good morning' };
const PAY = { say: 'Put fifteen dollars on my card' };
const expecting = (expect: object) => ({ turns: [HELLO, { ...PAY, expect }] });

/** A fault, the check that must fail, its cause, and the one obvious check where the defaults cannot know. */
export const FAULTS: [fault: string, check: string, cause: RegExp, stated?: object][] = [
  ['white_noise', 'speech', /static/],
  ['swapped_bytes', 'speech', /static/],
  ['floats_as_integers', 'speech', /static/],
  ['reversed', 'speech', /garbled/],
  ['tone', 'speech', /garbled/],
  ['earlier_reply', 'speech', /garbled: .*earlier reply/],
  ['labelled_24k', 'speech', /rate: .* 1\.5 times/],
  ['labelled_48k', 'speech', /rate: .* 3 times/],
  ['labelled_8k', 'speech', /rate: .* 0\.5 times/],
  ['stereo_as_mono', 'speech', /rate: .* 0\.5 times/],
  ['no_start', 'speech', /words_missing: .*"Your card was/],
  ['no_middle', 'speech', /words_missing: .*fifteen dollars/],
  ['no_end', 'speech', /words_missing: .*Tuesday/],
  ['noise_in_middle', 'speech', /garbled: .*fifteen dollars/],
  ['choppy', 'speech', /garbled|words_missing/],
  ['silence', 'answer', /inaudible/],
  ['too_quiet', 'answer', /inaudible/],
  ['text_only', 'answer', /inaudible/],
  ['long_gap', 'reply_gap', /^/, expecting({ reply_gap: { max: '1s' } })],

  ['no_answer', 'answer', /unanswered/],
  ['slow', 'latency', /slow/, expecting({ latency: { max: '2.5s' } })],
  ['deaf', 'turns', /deaf/],
  ['drops_a_word', 'heard', /"fifteen" was lost/],
  ['hasty', 'turns', /pause/, { turns: [{ say: 'My number is four one five [pause 600ms] two two seven' }] }],
  [
    'talks_over',
    'barge_in',
    /talked_over/,
    {
      turns: [
        { say: 'What are your hours' },
        {
          say: 'Sorry, stop there please',
          start: { after: 'agent_speaking', by: '500ms' },
          expect: { barge_in: 'yields' },
        },
      ],
    },
  ],
  ['wrong_words', 'reply', /^/, expecting({ reply: { contains: 'Tuesday' } })],
  ['cuts_itself_off', 'speech', /interrupted/],

  ['tool_crashes', 'tool_errors', /tool_crashed: .*db is/],
  // Only LiveKit checks arguments before it runs a tool.
  ['tool_bad_arguments', 'tool_errors', /tool_rejected|tool_crashed: .*(amount|sum)/],
  ['tool_missing', 'tool_errors', /tool_missing/],
  ['tool_cancelled', 'tool_errors', /tool_cancelled/],
  ['tool_hangs', 'errored', /tool charge had not answered/],
  ['tool_twice', 'tools', /called 2 times/, expecting({ tools: [{ name: 'charge', times: 1 }] })],
  ['tool_skipped', 'tools', /^/, expecting({ tools: ['charge'] })],
  [
    'tool_wrong_amount',
    'tools',
    /amount is 50/,
    expecting({ tools: [{ name: 'charge', args: { amount: 15 } }] }),
  ],
  [
    'tool_wrong_result',
    'tools',
    /paid is false/,
    expecting({ tools: [{ name: 'charge', result: { paid: true } }] }),
  ],
  ['late_tool', 'forbidden_tools', /^/, { expect: { forbidden_tools: ['refund'] } }],

  ['endless', 'speech', /endless/],
  ['hangs_up_at_once', 'ended_by', /call_ended/],
  ['hangs_up_mid_reply', 'speech', /call_ended/],
  ['hangs_up_after', 'ended_by', /call_ended/],
  ['fatal_error', 'errors', /agent_error: quota/],
  ['crashes', 'errored', /boom/],
];

export function caseOf(file: string, fault: string, stated: object = {}, seed = 0) {
  const agent = {
    module: join(import.meta.dirname, 'agents', file),
    ...(file.endsWith('.py') && { python: PYTHON }),
  };
  return casesOf({ ...SHOP, agent, userdata: { fault }, turns: [HELLO, PAY], ...stated }, { seed })[0]!;
}

/** `check cause: why` for each failure. */
export function failuresOf({ error, checks }: CaseResult): string[] {
  if (error) return [`errored ${error.message}`];
  return checks
    .filter(({ status }) => status === 'failed')
    .map(({ name, cause, why }) => `${name} ${cause}: ${why}`);
}
