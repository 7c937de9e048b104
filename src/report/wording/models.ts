// The words for a caller's brief, what its model got wrong, a judge's verdicts and the tokens that both used.
import type { CaseResult, Judgement } from '../../artifact/run.ts';
import type { TurnResult } from '../../artifact/turn.ts';
import { withTransportOverrides } from '../../scenario/case.ts';
import { plural } from '../../text/amounts.ts';

const ORIGINS = { correction: 'a correction', answer: 'an answer', model: undefined };

export function describeOrigin({ origin }: TurnResult): string | undefined {
  return origin && ORIGINS[origin];
}

export function briefOf({ scenario, transport }: CaseResult): string | undefined {
  const { instructions } = withTransportOverrides(scenario, transport);
  return typeof instructions === 'string' ? instructions.trim() : undefined;
}

export function describeJudgement({ criterion, turn, reason, evidence }: Judgement): string {
  const place = turn === null ? '' : `turn ${turn}: `;
  return `${place}${criterion} → ${reason}${evidence && ` Evidence: "${evidence}"`}`;
}

export function describeRejections({ rejected_lines: lines = [] }: CaseResult): string[] {
  return lines.map(({ call, turn, say, why }) => `call ${call}, turn ${turn}: the caller ${why}: "${say}"`);
}

export function describeTokens({ models = [] }: CaseResult): string[] {
  return models.map(
    ({ role, name, requests, input_tokens: input, output_tokens: output }) =>
      `${role} ${name}: ${plural(requests, 'request')}, ${input} tokens in and ${output} out`,
  );
}
