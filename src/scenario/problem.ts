import type { Path } from './merge.ts';

/** A fault in a scenario. The message reads on from the key's name: "needs a unit: …". */
export interface Problem {
  readonly path: Path;
  readonly message: string;
}

export function under(prefix: Path, problems: readonly Problem[]): Problem[] {
  return problems.map(({ path, message }) => ({ path: [...prefix, ...path], message }));
}

export function describeProblem({ path, message }: Problem): string {
  const [first, index, ...rest] = path;
  const inTurn = first === 'turns' && typeof index === 'number';
  const key = (inTurn ? rest : path).filter((step) => typeof step === 'string').join('.');
  const subject = inTurn ? `turn ${index + 1}${key && `: ${key}`}` : key || 'the scenario';
  return `${subject} ${message}`;
}
