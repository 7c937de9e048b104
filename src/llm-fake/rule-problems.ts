import { isMapping } from '../scenario/merge.ts';
import type { LlmRule, LlmSettings } from '../scenario/schema/llm.ts';
import { suggest } from '../scenario/schema/values.ts';
import { CAPTURE_TYPES, parsePattern } from './pattern.ts';
import { PICKS } from './picks.ts';
import { type Placeholder, placeholdersOf } from './template.ts';

type Path = (string | number)[];

interface RuleProblem {
  path: Path;
  message: string;
}

const MAX_CAPTURES = 20;
/** The names that a template has without capturing them, and where it has them. */
const GIVEN = new Map([
  ['heard', 'after the caller has spoken'],
  ['result', 'after a call'],
  ['error', 'in on_error'],
]);

const PATTERN_KEYS = ['when', 'asked', 'side'] as const;

/** The faults that show without a call. Paths start below `llm`. */
export function ruleProblems(settings: LlmSettings): RuleProblem[] {
  const { rules } = settings;
  return [
    ...templateProblems(settings.greeting, [], ['greeting']),
    ...rules.flatMap((rule, index) => {
      const problems = shapeProblems(rule, ['rules', index]);
      return problems.length > 0 ? problems : problemsOf(rule, rememberedFor(rule, rules), ['rules', index]);
    }),
    ...templateProblems(settings.otherwise, ['heard'], ['otherwise']),
  ];
}

/** What other rules may have captured or called before this one. */
function rememberedFor(rule: LlmRule, rules: readonly LlmRule[]): string[] {
  const others = rules.filter((other) => other !== rule && !other.side);
  return [
    ...others.flatMap((other) => [...(other.when ?? []), ...(other.asked ?? [])]).flatMap(captureNames),
    ...rules.flatMap(({ call }) => call.map(({ name }) => `results.${name}`)),
  ];
}

/** A lone value is written without its list. */
function itemAt(path: Path, key: string, list: readonly unknown[], index: number): Path {
  return [...path, key, ...(list.length > 1 ? [index] : [])];
}

function shapeProblems(rule: LlmRule, path: Path): RuleProblem[] {
  const problem = (key: string, message: string) => [{ path: [...path, key], message }];
  if (PATTERN_KEYS.every((key) => !rule[key]))
    return problem('when', 'is missing: a rule needs when, asked or side');
  if (rule.asked && rule.side) return problem('side', 'cannot go with asked: write two rules');
  if (rule.json && rule.say !== undefined) return problem('json', 'stands in place of say: remove one');
  if (rule.in?.length === 0) return problem('in', 'needs at least one agent, task or node');
  return PATTERN_KEYS.flatMap((key) => {
    const patterns = rule[key];
    if (patterns?.length === 0) return problem(key, 'needs at least one pattern');
    return (patterns ?? []).flatMap((pattern, index, all) => {
      const message = patternProblem(pattern);
      return message ? [{ path: itemAt(path, key, all, index), message }] : [];
    });
  });
}

function problemsOf(rule: LlmRule, remembered: readonly string[], path: Path): RuleProblem[] {
  const captured = PATTERN_KEYS.flatMap(
    (key) => rule[key]?.map(captureNames).reduce((a, b) => a.filter((name) => b.includes(name))) ?? [],
  );
  const before = [...new Set([...captured, 'heard', ...remembered])];
  const after = (calls: number) => (calls > 0 ? [...before, 'result'] : before);
  const needCall = (['say_first', 'on_error'] as const).filter((key) => rule[key] && rule.call.length === 0);
  return [
    ...needCall.map((key) => ({
      path: [...path, key],
      message: 'needs a call in its rule: add one, or use say',
    })),
    ...templateProblems(rule.say_first, before, [...path, 'say_first']),
    ...rule.call.flatMap(({ args }, index) =>
      templateProblems(args, after(index), [...itemAt(path, 'call', rule.call, index), 'args']),
    ),
    ...templateProblems(rule.say, after(rule.call.length), [...path, 'say']),
    ...templateProblems(rule.json, after(rule.call.length), [...path, 'json']),
    ...templateProblems(rule.on_error, [...after(rule.call.length - 1), 'error'], [...path, 'on_error']),
  ];
}

function captureNames(when: string): string[] {
  return parsePattern(when).flatMap((token) => (token.kind === 'capture' ? [token.name] : []));
}

function patternProblem(when: string): string | undefined {
  const tokens = parsePattern(when);
  const names = captureNames(when);
  if (/[{}]/.test(when.replace(/\{[^{}]*\}/g, '')))
    return 'has a brace without its pair: write a capture as {name}';
  if (tokens.length === 0) return 'has no words: write the words to listen for, or {anything}';
  if (names.length > MAX_CAPTURES) return `has ${names.length} captures, over the limit of ${MAX_CAPTURES}`;
  for (const token of tokens) {
    if (token.kind === 'words') continue;
    const { name, type } = token;
    if (!/^[\p{L}_][\p{L}\p{N}_-]*$/u.test(name))
      return `has {${name}}: a capture's name is one word, such as {count}`;
    if (GIVEN.has(name)) return `captures {${name}}, which templates have already: use another name`;
    if (names.indexOf(name) !== names.lastIndexOf(name)) return `captures {${name}} twice: rename one`;
    if (type !== undefined && !CAPTURE_TYPES.includes(type)) {
      return `has the unknown capture type "${type}": ${suggest(type, CAPTURE_TYPES)}`;
    }
  }
  return undefined;
}

function templateProblems(template: unknown, known: readonly string[], path: Path): RuleProblem[] {
  if (Array.isArray(template) || isMapping(template)) {
    const fields = Array.isArray(template) ? [...template.entries()] : Object.entries(template);
    return fields.flatMap(([step, field]) => {
      const [only, ...others] = isMapping(field) ? Object.entries(field) : [];
      // YAML reads an unquoted {count} as a mapping.
      return only && others.length === 0 && only[1] === null && known.includes(only[0])
        ? [{ path: [...path, step], message: `needs quotes: write "{${only[0]}}"` }]
        : templateProblems(field, known, [...path, step]);
    });
  }
  if (typeof template !== 'string') return [];
  return placeholdersOf(template).flatMap((placeholder) => {
    const fault = nameProblem(placeholder.path, known) ?? pickProblem(placeholder, known);
    return fault ? [{ path, message: `has {${placeholder.path}}, ${fault}` }] : [];
  });
}

function nameProblem(placeholder: string, known: readonly string[]): string | undefined {
  const [name = '', tool = ''] = placeholder.split(/[.:]/);
  if (name === 'results' && !known.includes(name) && known.length > 0) {
    const called = known.filter((each) => each.startsWith('results.'));
    if (called.includes(`results.${tool}`)) return undefined;
    return `which no rule calls${called.length > 0 ? `: ${suggest(`results.${tool}`, called)}` : ''}`;
  }
  if (!known.includes(name)) {
    if (GIVEN.has(name)) return `which exists only ${GIVEN.get(name)}`;
    if (known.length === 0) return 'but a greeting has nothing to fill it with';
    return `which is not captured by every pattern that leads here, nor by another rule: ${suggest(name, known)}`;
  }
  return name === 'result' || name === placeholder ? undefined : `but here it is written {${name}}`;
}

function pickProblem({ picks }: Placeholder, known: readonly string[]): string | undefined {
  for (const { name, argument } of picks) {
    if (!Object.hasOwn(PICKS, name))
      return `followed by the unknown "${name}": ${suggest(name, Object.keys(PICKS))}`;
    const { takes, example } = PICKS[name]!;
    const fits = takes ? takes.test(argument) || known.includes(argument) : argument === '';
    if (!fits)
      return `followed by "${`${name} ${argument}`.trim()}": write it as ${example}${takes ? ', or with the name of a capture' : ''}`;
  }
  return undefined;
}
