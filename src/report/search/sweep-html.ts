import { withoutSecrets } from '../../files/secrets.ts';
import type { Sweep } from '../../search/sweep/sweep.ts';
import type { RunRemarks } from '../../suite/remarks.ts';
import { describeAgents, describeWarnings } from '../wording/remarks.ts';
import { visible } from '../wording/visible.ts';
import { type Dot, type Plot, plotOf, X_TITLE } from './sweep-plot.ts';
import {
  describeBoundaries,
  describeValue,
  describeValues,
  describeVerdict,
  MEANINGS,
  markOf,
  SIGNS,
  sweepRemarks,
  sweepTable,
} from './sweep-wording.ts';

const BOX = { width: 800, height: 360, left: 48, right: 44, top: 44, bottom: 48 };
const LABEL_CHARACTER_WIDTH = 8.5;

const STYLE = `
:root { color-scheme: light dark; --ink: #1c2330; --faint: #5d6778; --rule: #dde1e8; --paper: #fff;
  --best: #0b5cd5; --holds: #17753c; --fails: #c22a2a }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ef; --faint: #9aa4b5; --rule: #333b49; --paper: #14181f;
  --best: #72adff; --holds: #5ccb85; --fails: #ff8080 } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 52rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1.05rem; margin-top: 2rem }
dt, th, .legend { color: var(--faint); font-weight: normal } dd { margin: 0 0 .6rem }
.scroll { overflow-x: auto } svg { width: 100%; min-width: 34rem; font-size: 12px } svg text { fill: var(--faint) }
svg line { stroke: var(--rule) } polyline { fill: none; stroke: var(--faint); opacity: .5 }
svg .best, svg .holds, svg .fails { fill: currentColor; font-size: 18px; font-weight: bold }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: left } .right { text-align: right }
.best { color: var(--best) } .holds { color: var(--holds) } .fails { color: var(--fails) } tr.chosen { font-weight: bold }`;

/** One page, with no script and nothing to fetch. */
export function sweepAsHtml(sweep: Sweep & RunRemarks): string {
  const plot = plotOf(sweep);
  const boundaries = describeBoundaries(sweep);
  const options = sweep.options.map(
    ({ framework, code, note }) =>
      `<dt>${text(framework)}</dt><dd><code>${text(code)}</code>${note ? `<br>${text(note)}` : ''}</dd>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>audiosim sweep: ${text(sweep.axes.map(({ key }) => key).join(', '))}</title>
<style>${STYLE}</style>
<h1>${text(describeVerdict(sweep))}</h1>
${[describeAgents(sweep) ?? [], describeWarnings(sweep)]
  .flat()
  .map((line) => `<p>${text(line)}</p>`)
  .join('')}
<dl>${options.join('')}</dl>
<p>${sweepRemarks(sweep).map(text).join(' ')}</p>
${plot ? figure(plot, sweep) : ''}
${boundaries.length > 0 ? `<h2>Boundaries</h2><ul>${boundaries.map((line) => `<li>${text(line)}</li>`).join('')}</ul>` : ''}
<h2>Values tried</h2>
<div class="scroll">${table(sweep)}</div>
</html>
`;
}

function text(raw: string): string {
  return visible(withoutSecrets(raw)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function table(sweep: Sweep): string {
  const { columns, rows } = sweepTable(sweep);
  const cell = (tag: string, content: string, column: number) =>
    `<${tag}${columns[column]!.right ? ' class="right"' : ''}>${text(content)}</${tag}>`;
  const body = rows.map((cells, index) => {
    const mark = markOf(sweep.points[index]!, sweep);
    const verdict = `<td class="${mark}">${SIGNS[mark]} ${MEANINGS[mark]}</td>`;
    const rest = cells.map((content, column) => cell('td', content, column)).join('');
    return `<tr${mark === 'best' ? ' class="chosen"' : ''}>${verdict}${rest}</tr>`;
  });
  const head = columns.map(({ title }, column) => cell('th', title, column)).join('');
  return `<table><tr><th>verdict</th>${head}</tr>\n${body.join('\n')}</table>`;
}

const xOf = (share: number) => Math.round(BOX.left + share * (BOX.width - BOX.left - BOX.right));
const yOf = (share: number) =>
  Math.round(BOX.height - BOX.bottom - share * (BOX.height - BOX.top - BOX.bottom));

function figure({ dots, xTicks, yTicks, yTitle }: Plot, sweep: Sweep): string {
  const title = `${yTitle[0]!.toUpperCase()}${yTitle.slice(1)} against latency`;
  const parts = [
    ...yTicks.map(
      ({ at, value }) =>
        `<line x1="${xOf(0)}" x2="${xOf(1)}" y1="${yOf(at)}" y2="${yOf(at)}"/>` +
        `<text x="${xOf(0) - 14}" y="${yOf(at) + 4}" text-anchor="end">${value}</text>`,
    ),
    ...xTicks.map(
      ({ at, value }) => `<text x="${xOf(at)}" y="${yOf(0) + 24}" text-anchor="middle">${value}</text>`,
    ),
    `<text x="0" y="12">${yTitle}</text>`,
    `<text x="${xOf(0.5)}" y="${BOX.height - 4}" text-anchor="middle">${X_TITLE}</text>`,
    ...curves(dots, sweep),
    ...labels(dots, sweep),
    ...dots.map(
      ({ x, y, mark, point }) =>
        `<text class="${mark}" x="${xOf(x)}" y="${yOf(y) + 6}" text-anchor="middle">${SIGNS[mark]}` +
        `<title>${text(describeValues(sweep.axes, point.values))}</title></text>`,
    ),
  ];
  const legend = (['fails', 'holds', 'best'] as const).map(
    (mark) => `<span class="${mark}">${SIGNS[mark]}</span> ${MEANINGS[mark]}`,
  );
  return `<h2>${title}</h2>
<div class="scroll"><svg viewBox="0 0 ${BOX.width} ${BOX.height}" role="img" aria-label="${title}">${parts.join('\n')}</svg></div>
<p class="legend">${legend.join(' &emsp; ')}</p>`;
}

/** Joins the points along the first range, for each combination of the other keys. */
function curves(dots: readonly Dot[], { axes }: Sweep): string[] {
  const along = axes.find(({ resolution }) => resolution !== null)?.key;
  if (along === undefined) return [];
  const others = ({ point }: Dot) => JSON.stringify({ ...point.values, [along]: null });
  const ordered = dots.toSorted((a, b) => Number(a.point.values[along]) - Number(b.point.values[along]));
  return [...new Set(dots.map(others))].map((key) => {
    const line = ordered.filter((dot) => others(dot) === key).map(({ x, y }) => `${xOf(x)},${yOf(y)}`);
    return `<polyline points="${line.join(' ')}"/>`;
  });
}

/** Names each point that has room for it, the recommended one first. */
function labels(dots: readonly Dot[], { axes }: Sweep): string[] {
  const placed: { x: number; y: number; half: number; label: string }[] = [];
  for (const dot of dots.toReversed()) {
    const label = axes.map((axis) => describeValue(axis, dot.point.values[axis.key])).join(', ');
    const [x, y, half] = [xOf(dot.x), yOf(dot.y) - 14, (label.length * LABEL_CHARACTER_WIDTH) / 2];
    const collides = placed.some(
      (other) => Math.abs(other.y - y) < 14 && Math.abs(other.x - x) < other.half + half,
    );
    if (!collides) placed.push({ x, y, half, label });
  }
  return placed.map(
    ({ x, y, label }) => `<text x="${x}" y="${y}" text-anchor="middle">${text(label)}</text>`,
  );
}
