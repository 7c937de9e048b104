// The scenarios that `init` tries on an entry file.
import type { CaseOutcome } from '../../call/result.ts';
import type { Mapping } from '../../scenario/merge.ts';
import { sampleCall } from './tool-call.ts';

/** One scenario in one or more forms, strictest first. */
export type Draft = readonly (Mapping & { readonly label: string })[];

export const MAX_TOOLS = 8;
const GREETING_WORDS = 12;

const QUESTION = 'When do you open';

/** The first call needs only an audible answer: an agent may reply without its LLM. */
export const FIRST_CALL = {
  label: 'first call',
  llm: {
    rules: [
      { when: 'open', say: 'We open at nine.' },
      { when: 'number', say: 'Thank you, I have your number.' },
      {
        when: 'everything',
        say: 'We open at nine on weekdays and at ten on weekends, we close at five in the winter and at seven in the summer, and there is plenty of parking behind the building for anyone who comes by car.',
      },
    ],
  },
  turns: [{ say: QUESTION }],
};

/** What to try on an agent that took its first call like this. */
export function draftsFor({ result, tools = {} }: CaseOutcome): Draft[] {
  return [
    ...(result.greeting ? [greeting(result.greeting)] : []),
    answer(result.turns[0]?.reply_played ?? ''),
    [400, 200].map((ms) => ({
      label: 'a short pause does not end the turn',
      turns: [{ say: `My number is four one five [pause ${ms}ms] two two seven`, expect: { turns: 1 } }],
    })),
    [
      {
        label: 'the caller can barge in',
        turns: [
          { say: 'Tell me everything' },
          {
            say: 'Sorry, when do you open',
            // LiveKit ignores the caller for the agent's first 3 s of speech.
            start: { after: 'agent_speaking', by: '3500ms' },
            expect: { barge_in: 'yields' },
          },
        ],
      },
    ],
    ...Object.entries(tools)
      .slice(0, MAX_TOOLS)
      .map(([name, schema]) => toolCall(name, schema)),
  ];
}

/** The second form is for a greeting that differs from call to call. */
function greeting(said: string): Draft {
  const form = (matcher: Mapping) => ({
    label: 'it greets the caller',
    turns: [{ say: QUESTION }],
    expect: { greeting: matcher },
  });
  return [form({ contains: opening(said), complete: true }), form({ matches: '\\S', complete: true })];
}

function answer(said: string): Draft {
  return [...new Set(['We open at nine.', opening(said)])].map((contains) => ({
    label: 'it hears a question and answers',
    turns: [{ say: QUESTION, expect: { heard: 'as_sent', reply: { contains } } }],
  }));
}

function toolCall(name: string, schema: unknown): Draft {
  const { line, pattern, args, expected } = sampleCall(name, schema);
  const given = (values: Mapping) => Object.keys(values).length > 0 && { args: values };
  return [
    {
      label: `it calls ${name}`,
      llm: { rules: [{ when: pattern, call: { name, ...given(args) }, say: 'That is done.' }] },
      tools: { [name]: { returns: 'ok' } },
      turns: [{ say: line, expect: { tools: [{ name, ...given(expected) }], reply: { contains: 'done' } } }],
    },
  ];
}

function opening(text: string): string {
  return text.trim().split(/\s+/).slice(0, GREETING_WORDS).join(' ');
}
