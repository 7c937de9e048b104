import type { BaselineCase, BaselineTurn } from '../../artifact/baseline.ts';
import type { Comparison } from '../../artifact/comparison.ts';
import type { CaseResult } from '../../artifact/run.ts';
import type { CheckResult, TurnResult } from '../../artifact/turn.ts';
import { describeFinding, type Report } from '../report.ts';
import { logsOf } from '../text.ts';
import { describeDuration } from '../wording/amounts.ts';
import {
  describeCheck,
  describeError,
  describeFailures,
  describeRepeats,
  knownFailureReason,
  tellingChecks,
} from '../wording/checks.ts';
import { markReply, markTurns, scriptLine } from '../wording/marks.ts';
import {
  briefOf,
  describeJudgement,
  describeOrigin,
  describeRejections,
  describeTokens,
} from '../wording/models.ts';
import {
  describeAction,
  describeEdits,
  describeReported,
  describeTiming,
  describeToolCall,
} from '../wording/turn.ts';
import { lanesOf, waitOf } from './lanes.ts';
import type { CallView, CheckView, TurnView } from './page/data.ts';

const ENDINGS = { caller: undefined, agent: 'ended by the agent', transfer: 'ended in a transfer' };
const NO_AUDIO =
  'No audio was kept, so the bars show when each side spoke. For waveforms and sound, run with --reporter html, or with --audio DIR.';
const LEFT_OUT =
  'The sound was left out to keep this file small. To hear the call, run it alone with --reporter html.';

export function callView(
  result: CaseResult,
  report: Report,
  against: { readonly was?: BaselineCase; readonly comparison?: Comparison },
): CallView {
  const before = baselineTurns(result, against.was);
  const checks = tellingChecks(result);
  const checksOf = (turn: number | null) => checks.filter((check) => check.turn === turn).map(checkView);
  const marks = markTurns(result);
  const waves = report.clips?.wavesOf(result.id) ?? null;
  const facts = [
    result.source,
    result.agent && `answered by ${result.agent}`,
    `${result.transport}, ${result.clock} clock`,
    `seed ${result.seed}`,
    describeDuration(result.simulated_ms),
    describeRepeats(result),
    ENDINGS[result.ended_by ?? 'caller'],
    ...describeTokens(result),
  ];
  return {
    facts: facts.filter((fact) => typeof fact === 'string'),
    error: result.error && describeError(result.error),
    failures: result.status === 'failed' ? describeFailures(result) : [],
    known: knownFailureReason(result) ?? null,
    warnings: result.warnings ?? [],
    findings: (against.comparison?.findings ?? []).map((finding) => ({
      regression: finding.regression,
      text: describeFinding(finding),
    })),
    brief: briefOf(result) ?? null,
    judgements: (result.judgements ?? []).map((each) => ({
      verdict: each.verdict,
      text: describeJudgement(each),
    })),
    unsaid: describeRejections(result),
    greeting: result.greeting,
    turns: result.turns.map((turn, index) => ({
      ...turnView(turn, scriptLine(result, index), before[index]),
      ...marks[index]!,
      checks: checksOf(index + 1),
    })),
    checks: checksOf(null),
    state: result.state === null || result.state === undefined ? null : JSON.stringify(result.state, null, 2),
    logs: logsOf(report, result)
      .map(({ text }) => text.trimEnd())
      .join('\n'),
    again: report.again(result),
    timeline:
      result.simulated_ms > 0
        ? {
            durationMs: result.simulated_ms,
            waves,
            silence: report.clips?.soundOf(result.id) ? null : waves ? LEFT_OUT : NO_AUDIO,
            lanes: lanesOf(result, before),
          }
        : null,
  };
}

/** Lines are matched by their text, so that one added to the script does not shift the rest. */
function baselineTurns({ turns }: CaseResult, was: BaselineCase | undefined): (BaselineTurn | undefined)[] {
  const left = [...(was?.turns ?? [])];
  return turns.map(({ sent }) => {
    const index = left.findIndex((each) => each.sent === sent);
    return index < 0 ? undefined : left.splice(0, index + 1).at(-1);
  });
}

function turnView(
  turn: TurnResult,
  line: unknown,
  before: BaselineTurn | undefined,
): Omit<TurnView, 'sent' | 'heard' | 'checks'> {
  const { timing, merged_into: mergedInto } = turn;
  const fate = turn.skipped
    ? 'skipped: its if did not hold'
    : timing.speech_start_ms === null && 'never reached';
  const reply =
    turn.reply_played === '' && turn.reply
      ? [{ kind: 'unplayed' as const, text: turn.reply }]
      : markReply(turn);
  return {
    startMs: timing.speech_start_ms,
    verdict: turn.verdict,
    aside: [describeAction(line), describeOrigin(turn), fate].filter(Boolean).join('; '),
    unheard: mergedInto === undefined ? turn.verdict && 'nothing' : `together with turn ${mergedInto}`,
    ...(turn.reported && { reported: describeReported(turn.reported) }),
    edits: describeEdits(turn.edits),
    tools: turn.tool_calls.map(describeToolCall),
    reply,
    timing: describeTiming(turn),
    wait: timing.latency_split ? waitOf(timing) : [],
    baseline: before
      ? {
          heard: before.heard,
          tools: before.tool_calls.map((call) => describeToolCall({ ...call, result: null })),
          timing: [
            ...shift('endpoint', before.endpoint_ms, timing.endpoint_ms),
            ...shift('latency', before.latency_ms, timing.latency_ms),
          ],
        }
      : null,
  };
}

function shift(name: string, wasMs: number | null, nowMs: number | null): string[] {
  if (wasMs === null) return [];
  const byMs = (nowMs ?? wasMs) - wasMs;
  return [`${name} ${wasMs} ms${byMs === 0 ? '' : ` (now ${byMs > 0 ? '+' : '−'}${Math.abs(byMs)})`}`];
}

function checkView(check: CheckResult): CheckView {
  const { name, status, margin_ms: margin } = check;
  const spare = margin === undefined ? '' : `${margin} ms to spare`;
  return { name, status, detail: status === 'passed' ? spare : describeCheck(check) };
}
