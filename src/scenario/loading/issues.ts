import type { z } from 'zod';
import { isMapping, type Path, valueAt } from '../merge.ts';
import type { Problem } from '../problem.ts';
import { suggest } from '../schema/values.ts';

type Issue = z.core.$ZodIssue;

export const UNKNOWN_KEY = 'is not a known key';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys',
  record: 'a mapping of keys',
};

/** The keys whose shape people guess wrong, and how each is written. */
const EXAMPLES: readonly (readonly [RegExp, string])[] = [
  [/^turns\.\d+$/, '- say: Hello'],
  [/^agent$/, 'agent: { module: ./agent.sim.ts }'],
  [/\.mishear$/, 'mishear: [{ replace: fifteen, with: fifty }]'],
  [/^turns\.\d+\.start$/, 'start: { after: agent_speaking, by: 600ms }'],
  [/\.(expect|if)\.reply$/, 'reply: { contains: thanks }'],
  [/\.expect\.tools$/, 'tools: [{ name: reserve }]'],
];

/** Says what zod found in the author's terms. */
export function problemsFrom(issues: readonly Issue[], root: unknown, prefix: Path = []): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const path = [...prefix, ...(issue.path as Path)];
    const value = valueAt(root, path);
    if (issue.code === 'unrecognized_keys') {
      const advice = issue.message.split('\n');
      return issue.keys.map((key, index) => ({
        path: [...path, key],
        message: `${UNKNOWN_KEY}: ${adviceOnKey(key, valueAt(value, [key])) ?? advice[index]}`,
      }));
    }
    if (issue.code === 'invalid_union') {
      const meant = issue.errors.filter((branch) => !branch.every(isOtherForm));
      const [nearest] = meant.toSorted((a, b) => weight(a) - weight(b));
      if (nearest) return problemsFrom(nearest, root, path);
    }
    return [{ path, message: explain(issue, value, path) }];
  });
}

/** In `{ say: No, sixty }` YAML ends the text at the comma and takes the rest for a key. */
function adviceOnKey(key: string, value: unknown): string | undefined {
  if (value !== null) return undefined;
  return key.includes(':')
    ? 'put a space after the colon'
    : 'if it belongs to the text before the comma, put that text in double quotes';
}

/** The value is not even of this branch's kind, so the author meant another. */
function isOtherForm(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === 'invalid_union') return issue.errors.flat().every(isOtherForm);
  return issue.code === 'invalid_type' || issue.code === 'invalid_value';
}

function weight(branch: readonly Issue[]): number {
  return branch.reduce((sum, issue) => sum + (issue.code === 'unrecognized_keys' ? issue.keys.length : 1), 0);
}

function formsOf(issue: Issue): string[] {
  if (issue.code === 'invalid_union') return issue.errors.flat().flatMap(formsOf);
  if (issue.code === 'invalid_value') return issue.values.map(String);
  return issue.code === 'invalid_type' ? [TYPE_NAMES[issue.expected] ?? issue.expected] : [];
}

function explain(issue: Issue, value: unknown, path: Path): string {
  const forms = [...new Set(formsOf(issue))];
  if (forms.length > 0) {
    const wanted = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(forms);
    if (value === undefined) return `is missing: add it, as ${wanted}`;
    const advice = adviceOnForm(value, forms, path);
    return `must be ${wanted} (got ${show(value)})${advice ? `: ${advice}` : ''}`;
  }
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return issue.message;
  const isCount = typeof value === 'string' || Array.isArray(value);
  if (isCount && value.length === 0) return 'is empty: fill it in or remove it';
  const [word, bound] = issue.code === 'too_small' ? ['least', issue.minimum] : ['most', issue.maximum];
  if (!isCount) return `must be at ${word} ${bound} (got ${show(value)})`;
  return `must have at ${word} ${bound} ${Array.isArray(value) ? 'items' : 'characters'} (got ${value.length})`;
}

function adviceOnForm(value: unknown, forms: readonly string[], path: Path): string | undefined {
  const hint = typeof value === 'string' ? suggest(value, forms.filter(isKeyword)) : '';
  if (hint.startsWith('did')) return hint;
  const example = EXAMPLES.find(([key]) => key.test(path.join('.')));
  if (example) return `write it as in "${example[1]}"`;
  const mayBeText = forms.includes('text') && typeof value === 'object' && value !== null;
  return mayBeText ? 'if it is text, put it in double quotes' : undefined;
}

function isKeyword(form: string): boolean {
  return !Object.values(TYPE_NAMES).includes(form);
}

function show(value: unknown): string {
  if (value === null) return 'nothing';
  if (Array.isArray(value)) return 'a list';
  if (isMapping(value)) return 'a mapping';
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
