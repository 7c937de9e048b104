import type { CaseResult, Run } from '../artifact/run.ts';
import { differences } from '../grading/checks/subset.ts';
import { renderCase } from '../report/terminal/case.ts';
import { logsOf } from './logs.ts';

const WIDTH = 100;
const MAX_CASES_SHOWN = 10;

interface Context {
  readonly isNot: boolean;
}

function isCase(value: unknown): value is CaseResult {
  return Array.isArray((value as Partial<CaseResult> | null | undefined)?.checks);
}

function misused(matcher: string, wanted: string, received: unknown): TypeError {
  const hint = received instanceof Promise ? ', not a promise: await it' : '';
  return new TypeError(`${matcher} needs the result of ${wanted}${hint}`);
}

/** An errored call proves nothing either way, so `.not` fails on it too. */
function verdict(context: Context, pass: boolean, expectation: string, cases: readonly CaseResult[]) {
  const errored = cases.some(({ status }) => status === 'errored');
  const show = (result: CaseResult) =>
    renderCase(result, {
      width: WIDTH,
      color: false,
      verbose: true,
      again: null,
      logs: logsOf.get(result) ?? [],
    });
  const message = () => {
    const head = `expected ${context.isNot ? 'not ' : ''}${expectation}${errored ? ', but the call errored' : ''}`;
    const rest = cases.length > MAX_CASES_SHOWN ? `and ${cases.length - MAX_CASES_SHOWN} more cases` : '';
    return `${head}\n\n${cases.slice(0, MAX_CASES_SHOWN).map(show).join('')}${rest}`.trimEnd();
  };
  return { pass: errored ? context.isNot : pass, message };
}

function toPass(this: Context, received: unknown) {
  const cases = isCase(received) ? [received] : (received as Partial<Run> | null | undefined)?.cases;
  if (!Array.isArray(cases)) throw misused('toPass', 'runScenario or runSuite', received);
  const bad = cases.filter(({ status }) => status === 'failed' || status === 'errored');
  return verdict(this, bad.length === 0, 'every check to hold', bad.length > 0 ? bad : cases);
}

function toBeHeardAsSent(this: Context, received: unknown, turn?: number) {
  if (!isCase(received)) throw misused('toBeHeardAsSent', 'runScenario', received);
  const { turns, status } = received;
  if (turn !== undefined && !turns[turn - 1] && status !== 'errored') {
    throw new RangeError(`there is no turn ${turn}: this call has turns 1 to ${turns.length}`);
  }
  const asked =
    turn === undefined ? turns.filter(({ sent, skipped }) => sent && !skipped) : turns.slice(turn - 1, turn);
  // Lines that ended in one commit are compared together.
  const verdicts = asked.map((line) => line.verdict ?? turns[(line.merged_into ?? 0) - 1]?.verdict);
  const expectation = `${turn === undefined ? 'every line' : `turn ${turn}`} to be heard as sent`;
  if (verdicts.length === 0 || verdicts.some((each) => !each)) {
    const why = status === 'errored' ? '' : ', but there is no transcript to compare';
    return verdict(this, this.isNot, expectation + why, [received]);
  }
  return verdict(this, !verdicts.includes('mismatch'), expectation, [received]);
}

function toHaveCalledTool(
  this: Context,
  received: unknown,
  name: string,
  args: Record<string, unknown> = {},
) {
  if (!isCase(received)) throw misused('toHaveCalledTool', 'runScenario', received);
  const calls = received.session_events.filter(({ event }) => event === 'tool_execution_started');
  const broken = received.session_events.filter(({ failure }) => failure).map((event) => event.call_id);
  const pass = calls.some(
    (call) =>
      !broken.includes(call.call_id) && call.name === name && differences(args, call.arguments).length === 0,
  );
  const made = calls
    .map(
      (call) =>
        `${String(call.name)} ${JSON.stringify(call.arguments)}${broken.includes(call.call_id) ? ', which did not run through' : ''}`,
    )
    .join(', ');
  const wanted = Object.keys(args).length > 0 ? `${name} ${JSON.stringify(args)}` : name;
  return verdict(this, pass, `to see a call of ${wanted}; the agent called ${made || 'no tool'}`, [received]);
}

export const matchers = { toPass, toBeHeardAsSent, toHaveCalledTool };
