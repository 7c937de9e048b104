import { isMapping } from '../scenario/merge.ts';
import type { LlmRule, LlmSettings } from '../scenario/schema/llm.ts';
import { suggest } from '../scenario/schema/values.ts';
import { CAPTURE_TYPES, parsePattern } from './pattern.ts';
import { placeholdersOf } from './template.ts';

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

/** The faults that show without a call. Paths start below `llm`. */
export function ruleProblems(settings: LlmSettings): RuleProblem[] {
  return [
    ...templateProblems(settings.greeting, [], ['greeting']),
    ...settings.rules.flatMap((rule, index) => problemsOf(rule, ['rules', index])),
    ...templateProblems(settings.otherwise, ['heard'], ['otherwise']),
  ];
}

function problemsOf(rule: LlmRule, path: Path): RuleProblem[] {
  // A lone value is written without its list.
  const item = (key: 'when' | 'call', index: number) => [
    ...path,
    key,
    ...(rule[key].length > 1 ? [index] : []),
  ];
  const inPatterns = rule.when.flatMap((when, index) => {
    const message = patternProblem(when);
    return message ? [{ path: item('when', index), message }] : [];
  });
  if (rule.when.length === 0) return [{ path: [...path, 'when'], message: 'needs at least one pattern' }];
  if (inPatterns.length > 0) return inPatterns;

  const captured = rule.when.map(captureNames).reduce((a, b) => a.filter((name) => b.includes(name)));
  const before = [...captured, 'heard'];
  const after = (calls: number) => (calls > 0 ? [...before, 'result'] : before);
  const needCall = (['say_first', 'on_error'] as const).filter((key) => rule[key] && rule.call.length === 0);
  return [
    ...needCall.map((key) => ({
      path: [...path, key],
      message: 'needs a call in its rule: add one, or use say',
    })),
    ...templateProblems(rule.say_first, before, [...path, 'say_first']),
    ...rule.call.flatMap(({ args }, index) =>
      templateProblems(args, after(index), [...item('call', index), 'args']),
    ),
    ...templateProblems(rule.say, after(rule.call.length), [...path, 'say']),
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
    const fault = placeholderProblem(placeholder, known);
    return fault ? [{ path, message: `has {${placeholder}}, ${fault}` }] : [];
  });
}

function placeholderProblem(placeholder: string, known: readonly string[]): string | undefined {
  const name = placeholder.split(/[.:]/)[0]!;
  if (!known.includes(name)) {
    if (GIVEN.has(name)) return `which exists only ${GIVEN.get(name)}`;
    if (known.length === 0) return 'but a greeting has nothing to fill it with';
    return `which is not captured by every pattern that leads here: ${suggest(name, known)}`;
  }
  return name === 'result' || name === placeholder ? undefined : `but here it is written {${name}}`;
}
