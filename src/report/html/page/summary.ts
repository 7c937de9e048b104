import { card, notice, type Pane } from './call.ts';
import type { RunView } from './data.ts';
import { h } from './dom.ts';
import { factList, waitBar } from './turn.ts';

const SHORTCUTS: readonly [string, string][] = [
  ['j k', 'the next and the previous case; ↓ and ↑ in the list'],
  ['/', 'filter'],
  ['Space', 'play or pause'],
  ['← →', 'move along the timeline, when it has the focus'],
  ['+ -', 'zoom'],
];

export function summaryPane(run: RunView): Pane {
  const rows = run.metrics.map(({ label, part, median, p95, turns }) =>
    h(
      part ? 'tr.part' : 'tr',
      null,
      h('th', { scope: 'row' }, label),
      ...[median, p95, String(turns)].map((cell) => h('td', null, cell)),
    ),
  );
  const heads = ['', 'median', 'p95', 'turns'].map((name) => h('th', { scope: 'col' }, name));
  const element = h(
    'article',
    null,
    h('header.title', null, h('h2', null, run.headline)),
    h('p.facts', null, `${run.facts} · ${run.versions}`),
    run.againstBaseline && notice('line', h('b', null, 'Against the baseline: '), run.againstBaseline),
    run.audioNote && notice('line', run.audioNote),
    run.replaced.length > 0 &&
      card('Replaced for these calls', h('div', null, ...run.replaced.map((line) => h('div', null, line)))),
    run.wait.length > 0 && card('Where the latency went: the median of each part', waitBar(run.wait)),
    rows.length > 0 && card('Timing', h('table.metrics', null, h('tr', null, ...heads), ...rows)),
    card('Keys', factList(SHORTCUTS.map(([keys, does]) => [keys, [does]]))),
  );
  return { element };
}
