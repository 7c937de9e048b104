import { answersOf, FACT_PLACEHOLDER, needsJudge } from '../answers.ts';
import type { Problem } from '../problem.ts';
import type { Scenario } from '../schema/scenario.ts';
import { suggest } from '../schema/values.ts';

/** Faults in the keys of a caller who leaves the script. */
export function callerProblems(scenario: Scenario): Problem[] {
  const { caller, instructions, turns, expect } = scenario;
  const problems: Problem[] = [];
  const names = Object.keys(caller.facts);
  const noSuchFact = (name: string) =>
    `names ${name}, which caller.facts lacks: ${names.length > 0 ? suggest(name, names) : 'add it there'}`;

  if (turns.length === 0 && instructions === undefined && caller.answers.length === 0)
    problems.push({
      path: ['turns'],
      message: 'is missing: add a line such as "- say: Hello", or write instructions',
    });
  for (const name of expect.facts ?? [])
    if (!names.includes(name)) problems.push({ path: ['expect', 'facts'], message: noSuchFact(name) });
  for (const [index, { line }] of answersOf(scenario).entries())
    for (const [, name] of line.say?.matchAll(FACT_PLACEHOLDER) ?? [])
      problems.push({ path: ['caller', 'answers', index, 'say'], message: noSuchFact(name!) });

  const idle = instructions === undefined ? (['max_turns', 'max_duration'] as const) : [];
  for (const key of idle.filter((each) => caller[each] !== undefined))
    problems.push({ path: ['caller', key], message: 'goes with instructions: add them, or remove it' });
  if (instructions !== undefined && caller.answers.length > 0)
    problems.push({
      path: ['caller', 'answers'],
      message: 'is for a caller with no instructions: keep one of the two',
    });
  return problems;
}

/** Apart from the rest, since a scenario that does not run needs no model. */
export function missingModels(scenario: Scenario): Problem[] {
  const { caller, judge, instructions } = scenario;
  const ways = (key: string) =>
    `For a local one, such as Ollama's, add --set '${key}={ name: llama3.2, url: "http://127.0.0.1:11434/v1" }'. ` +
    `For OpenAI's, export OPENAI_API_KEY and add --set ${key}.name=gpt-4.1-mini`;
  if (instructions !== undefined && !caller.model)
    return [
      {
        path: ['instructions'],
        message: `needs a model to play the caller, in caller.model. ${ways('caller.model')}`,
      },
    ];
  if (!needsJudge(scenario) || judge.optional || judge.model || caller.model) return [];
  const index = scenario.turns.findIndex(({ expect }) => expect.judge);
  const path =
    index >= 0
      ? ['turns', index, 'expect', 'judge']
      : [scenario.agent_expectations ? 'agent_expectations' : 'caller'];
  return [
    { path, message: `needs a model to judge, in judge.model or caller.model. ${ways('judge.model')}` },
  ];
}
