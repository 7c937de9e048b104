import type { PolicyKind } from '../policy.ts';

export const followScript: PolicyKind = ({ trace }, script) => {
  for (const { turn, line } of script) trace.note({ note: 'line_planned', turn, script: line });
  let taken = 0;
  return {
    next: (isAnswered) => (taken < script.length ? script[taken++]! : isAnswered ? 'hang_up' : 'wait'),
  };
};
