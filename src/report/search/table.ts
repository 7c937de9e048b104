import { columnsOf, paint, type Screen, type Segment, styled } from '../terminal/layout.ts';
import { visible } from '../wording/visible.ts';

export interface Column {
  readonly title: string;
  readonly right?: boolean;
}

/** Rows under dim titles, each column as wide as its widest cell. */
export function tableLines(
  columns: readonly Column[],
  rows: readonly (readonly Segment[])[],
  screen: Screen,
): string[] {
  const all = [columns.map(({ title }) => styled(title, 'dim')), ...rows];
  const widthOf = ({ text }: Segment) => columnsOf(visible(text));
  const widths = columns.map((_, column) => Math.max(...all.map((row) => widthOf(row[column]!))));
  return all.map((row) => {
    const cells = row.flatMap((cell, column) => {
      const padding = styled(' '.repeat(widths[column]! - widthOf(cell)));
      return [
        styled(column === 0 ? '' : '  '),
        ...(columns[column]!.right ? [padding, cell] : [cell, padding]),
      ];
    });
    return paint(cells, screen).trimEnd();
  });
}

export function inMs(ms: number | undefined): string {
  return ms === undefined ? '-' : `${Math.round(ms)} ms`;
}
