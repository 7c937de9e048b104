import picocolors from 'picocolors';
import stringWidth from 'string-width';
import { visible } from '../wording/visible.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export interface Screen {
  readonly color: boolean;
  readonly width: number;
}

/** Text is styled only as it is written out, after it has been made safe and wrapped. */
export interface Segment {
  readonly text: string;
  readonly styles: readonly Style[];
  /** Kept on one line where it fits. */
  readonly whole?: boolean;
}

/** However narrow the screen, text gets this many columns. */
const MIN_COLUMNS = 20;
const COLORS = picocolors.createColors(true);

export function styled(text: string, ...styles: Style[]): Segment {
  return { text, styles };
}

export function unbroken(text: string, ...styles: Style[]): Segment {
  return { text, styles, whole: true };
}

export function between(separator: Segment, segments: readonly Segment[]): Segment[] {
  return segments.flatMap((segment, index) => (index === 0 ? [segment] : [separator, segment]));
}

export function columnsOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text.replace(/[\p{Mn}\p{Me}](?<!\ufe0f)/gu, ''));
}

export function paint(segments: readonly Segment[], { color }: Pick<Screen, 'color'>): string {
  const runs: Segment[] = [];
  for (const segment of segments) {
    const last = runs.at(-1);
    if (last?.styles === segment.styles) runs[runs.length - 1] = { ...last, text: last.text + segment.text };
    else runs.push(segment);
  }
  return runs
    .map(({ text, styles }) =>
      color && text.trim()
        ? styles.reduce((inner, style) => COLORS[style](inner), visible(text))
        : visible(text),
    )
    .join('');
}

let graphemes: Intl.Segmenter | undefined;

/** Words and the spaces between them. A word too long for a line comes apart into characters. */
function* units(segment: Segment, columns: number): Generator<Segment> {
  const text = visible(segment.text);
  const parts = segment.whole && columnsOf(text) <= columns ? [text] : (text.match(/ +|[^ ]+/g) ?? []);
  for (const part of parts) {
    if (columnsOf(part) <= columns) yield { ...segment, text: part };
    else {
      graphemes ??= new Intl.Segmenter('en');
      for (const { segment: character } of graphemes.segment(part)) yield { ...segment, text: character };
    }
  }
}

/** The body, wrapped so that its later lines hang under its first. */
export function hang(
  prefix: readonly Segment[],
  body: readonly Segment[],
  screen: Screen,
  indent = columnsOf(paint(prefix, { color: false })),
): string[] {
  const first = columnsOf(paint(prefix, { color: false }));
  const width = Math.max(screen.width, indent + MIN_COLUMNS);
  const lines: Segment[][] = [[]];
  let used = first;
  for (const unit of body.flatMap((segment) => [...units(segment, width - indent)])) {
    const columns = columnsOf(unit.text);
    const blank = unit.text.trim() === '';
    if (!blank && used + columns > width) {
      lines.push([]);
      used = indent;
    }
    lines.at(-1)!.push(unit);
    used += columns;
  }
  return lines.map((line, index) => {
    const content = line.slice(0, line.findLastIndex(({ text }) => text.trim() !== '') + 1);
    return (
      index === 0 ? paint([...prefix, ...content], screen) : ' '.repeat(indent) + paint(content, screen)
    ).trimEnd();
  });
}
