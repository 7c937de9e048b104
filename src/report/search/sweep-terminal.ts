import type { Sweep } from '../../search/sweep/sweep.ts';
import { hang, paint, type Screen, type Segment, type Style, styled } from '../terminal/layout.ts';
import { type Plot, plotOf, X_TITLE } from './sweep-plot.ts';
import {
  describeBoundaries,
  describeVerdict,
  type Mark,
  MEANINGS,
  markOf,
  SIGNS,
  sweepRemarks,
  sweepTable,
} from './sweep-wording.ts';
import { tableLines } from './table.ts';

const STYLES: Record<Mark, Style> = { best: 'cyan', holds: 'green', fails: 'red' };
const CHART_COLUMNS = 61;
const CHART_ROWS = 6;
const GUTTER = 6;

export function renderSweep(sweep: Sweep, screen: Screen): string {
  const { columns, rows } = sweepTable(sweep);
  const marked = rows.map((cells, index) => [
    sign(markOf(sweep.points[index]!, sweep)),
    ...cells.map((cell) => styled(cell)),
  ]);
  const plot = plotOf(sweep);
  const wrapped = (text: string, ...styles: Style[]) => hang([], [styled(text, ...styles)], screen, 2);
  const nameColumns = Math.max(0, ...sweep.options.map(({ framework }) => framework.length));
  const options = sweep.options.flatMap(({ framework, code, note }) => {
    const name = styled(`  ${framework.padEnd(nameColumns)}  `, 'dim');
    const indent = styled(' '.repeat(name.text.length));
    return [
      paint([name, styled(code)], screen),
      ...(note ? hang([indent], [styled(note, 'dim')], screen) : []),
    ];
  });
  const blocks = [
    rows.length > 0 ? tableLines([{ title: '' }, ...columns], marked, screen) : [],
    plot ? chart(plot, screen) : [],
    describeBoundaries(sweep).flatMap((line) => wrapped(line)),
    [
      ...wrapped(describeVerdict(sweep), 'bold', sweep.recommended ? 'green' : 'red'),
      ...options,
      ...sweepRemarks(sweep).flatMap((remark) => wrapped(remark)),
    ],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function sign(mark: Mark): Segment {
  return styled(SIGNS[mark], 'bold', STYLES[mark]);
}

function chart({ dots, xTicks, yTicks, yTitle }: Plot, screen: Screen): string[] {
  const width = Math.max(20, Math.min(CHART_COLUMNS, screen.width - GUTTER - 6));
  const gaps = yTicks.length - 1;
  const top = gaps * Math.max(1, Math.floor(CHART_ROWS / gaps));
  const columnAt = (x: number) => Math.round(x * (width - 1));
  const cells = Array.from({ length: top + 1 }, () => Array.from({ length: width }, () => styled(' ')));
  // A point with any cut-off at all stays off the floor.
  for (const { x, y, mark } of dots)
    cells[y > 0 ? Math.max(1, Math.round(y * top)) : 0]![columnAt(x)] = sign(mark);

  const rows = cells.map((row, height) => {
    const tick = yTicks.find(({ at }) => Math.round(at * top) === height);
    const label = `${String(tick?.value ?? '').padStart(GUTTER - 2)} ${tick ? '┤' : '│'}`;
    return paint([styled(label, 'dim'), ...row], screen).trimEnd();
  });
  const ticked = new Set(xTicks.map(({ at }) => columnAt(at)));
  const floor = Array.from({ length: width }, (_, column) => (ticked.has(column) ? '┬' : '─')).join('');
  const labels = xTicks.reduce((line, { at, value }) => {
    const start = GUTTER + columnAt(at) - (String(value).length >> 1);
    return start > line.length ? line.padEnd(start) + value : line;
  }, '');
  const legend = (['fails', 'holds', 'best'] as const).flatMap((mark) => [
    styled('   '),
    sign(mark),
    styled(` ${MEANINGS[mark]}`, 'dim'),
  ]);
  const dim = (text: string) => paint([styled(text, 'dim')], screen);
  return [
    dim(yTitle),
    ...rows.reverse(),
    dim(`${'└'.padStart(GUTTER)}${floor}`),
    dim(labels),
    paint([styled(' '.repeat(GUTTER) + X_TITLE, 'dim'), ...legend], screen),
  ];
}
