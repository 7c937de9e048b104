import type { Run } from '../../artifact/run.ts';
import { describeStandIn, REPLACED_HEADING } from '../wording/remarks.ts';
import { columnsOf, hang, paint, type Screen, styled } from './layout.ts';

/** A longer name pushes its own stand-in along, and not the others. */
const MAX_NAME_COLUMNS = 36;

/** What of the agent did not run, and what stood in. Takes a run or a case. No lines when nothing was replaced. */
export function replacedLines({ replaced = [] }: Pick<Run, 'replaced'>, screen: Screen): string[] {
  if (replaced.length === 0) return [];
  const widths = replaced.map(({ what }) => columnsOf(what));
  const column = Math.max(0, ...widths.filter((width) => width <= MAX_NAME_COLUMNS));
  return [
    paint([styled(REPLACED_HEADING, 'bold')], screen),
    ...replaced.flatMap((each, index) => {
      const gap = ' '.repeat(Math.max(0, column - widths[index]!));
      const body = [styled(`${each.what}${gap} → `), styled(describeStandIn(each), 'dim')];
      return hang([styled('  ')], body, screen, column + 5);
    }),
    '',
  ];
}
