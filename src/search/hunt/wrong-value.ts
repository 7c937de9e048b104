import { isDeepStrictEqual } from 'node:util';
import type { CaseResult } from '../../artifact/run.ts';
import type { EditResult, ToolCallResult } from '../../artifact/turn.ts';
import type { Mapping } from '../../scenario/merge.ts';
import { sentText } from '../../scenario/speech.ts';
import { linesOf } from './apply.ts';
import type { Base } from './base.ts';

/** A tool call that succeeded, and that the unperturbed call did not make. */
export interface WrongValue {
  readonly call: ToolCallResult;
  readonly turn: number;
  /** The call of the same tool that the unperturbed call made in that turn. */
  readonly meant: ToolCallResult | undefined;
  /** The first turn whose reply gave the caller a sign that something had gone wrong. */
  readonly toldAt: number | undefined;
}

/** The edits that the perturbation itself made to a turn's words. No agent can be blamed for them. */
export function inflictedEdits(base: Base, result: CaseResult, turn: number): EditResult[] {
  const before = base.turns[turn - 1]?.edits ?? [];
  return (result.turns[turn - 1]?.edits ?? []).filter(
    (edit) =>
      ['scripted', 'noise', 'loss'].includes(edit.cause ?? '') &&
      !before.some(({ sent, heard }) => sent === edit.sent && heard === edit.heard),
  );
}

export function wrongValueIn(
  base: Base,
  result: CaseResult,
  harmless: readonly string[],
): WrongValue | undefined {
  const everyCall = base.turns.flatMap(({ tool_calls: calls }) => calls);
  for (const [index, { tool_calls: calls }] of result.turns.entries()) {
    const own = base.turns[index]?.tool_calls ?? [];
    // A barge-in can move a right call into another turn.
    const right = inflictedEdits(base, result, index + 1).length > 0 ? own : everyCall;
    const call = calls.find(
      (made) =>
        !made.error && !harmless.includes(made.name) && !right.some((other) => isSameCall(made, other)),
    );
    if (!call) continue;
    // What the agent meant to say, since a caller who cuts a read-back short has only themselves to blame.
    const told = result.turns.findIndex(({ reply }, at) => reply !== null && reply !== base.turns[at]?.reply);
    const meant = own.find(({ name }) => name === call.name);
    return { call, turn: index + 1, meant, toldAt: told < 0 ? undefined : told + 1 };
  }
  return undefined;
}

export function isSameCall(a: ToolCallResult, b: ToolCallResult): boolean {
  return a.name === b.name && isDeepStrictEqual(a.arguments, b.arguments);
}

/** The caller says the line again once told, and then goes on. Only the state at the end is checked. */
export function withCorrection(base: Base, written: Mapping, line: number, toldAt: number): Mapping {
  const lines = linesOf(written).map(({ expect, ...rest }, index) =>
    index + 1 < line && expect ? { ...rest, expect } : rest,
  );
  const script = base.scenario.turns[line - 1]!;
  const correction = { say: `No, I said ${sentText(script)}`, ...(script.voice && { voice: script.voice }) };
  return {
    ...written,
    turns: lines.toSpliced(toldAt, 0, correction),
    expect: { state: base.scenario.expect.state },
  };
}

export function describeCall({ name, arguments: args }: ToolCallResult): string {
  const shown = Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${name}(${shown.join(', ')})`;
}
