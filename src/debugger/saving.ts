import type { CaseResult } from '../artifact/run.ts';
import type { TurnResult } from '../artifact/turn.ts';
import { planOf } from '../call/plan.ts';
import { type Case, scenarioOf } from '../scenario/case.ts';
import type { Mapping } from '../scenario/merge.ts';

/** The conversation with what happened as its checks, so that it passes until the agent changes. */
export function conversationAsScenario(
  testCase: Case,
  lines: readonly Mapping[],
  result: CaseResult,
  wasTyped: boolean,
): Mapping {
  const { label: _label, tags: _tags, ...settings } = testCase.written;
  const { draws_from = testCase.id } = scenarioOf(testCase);
  const isScripted = planOf(testCase).llm.kind === 'simulated';
  const spoken = result.turns.filter(({ timing }) => timing.speech_start_ms !== null);
  const turns = spoken.map((turn, index) => {
    const failed = result.checks.filter((check) => check.turn === index + 1 && check.status === 'failed');
    const expect = {
      ...(wasTyped ? {} : hearingOf(turn, new Set(failed.map(({ name }) => name)))),
      ...(turn.tool_calls.length > 0 && {
        tools: turn.tool_calls.map((call) => ({ name: call.name, args: call.arguments })),
      }),
      // A real model words its reply anew each time.
      ...(isScripted &&
        turn.reply_played &&
        !turn.reply_cut_off && { reply: { contains: turn.reply_played } }),
    };
    return { ...lines[index], ...(Object.keys(expect).length > 0 && { expect }) };
  });
  const isRandom =
    settings.channel !== undefined || settings.stt !== undefined || settings.agent !== undefined;
  return {
    ...settings,
    ...(isRandom && { seed: testCase.seed, draws_from }),
    turns,
    ...(result.ended_by && result.ended_by !== 'caller' && { expect: { ended_by: result.ended_by } }),
  };
}

function hearingOf(turn: TurnResult, failed: ReadonlySet<string>): Mapping {
  return {
    ...(failed.has('turns') && { turns: turn.heard.length }),
    ...(failed.has('heard') && { heard: { text: turn.heard.join(' ') } }),
    ...(turn.barge_in && { barge_in: turn.barge_in }),
  };
}
