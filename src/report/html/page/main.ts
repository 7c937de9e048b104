import { callPane, notice, type Pane } from './call.ts';
import type { Entry, RunView } from './data.ts';
import { button, h, readData } from './dom.ts';
import { CaseList, linkTo } from './list.ts';
import { summaryPane } from './summary.ts';

const run = readData<RunView>('run');
const list = new CaseList(run.entries);
const main = h('main');
let pane: Pane | undefined;
let shownLink: string | undefined;

function show(entry: Entry | undefined, focus = false): void {
  list.mark(entry, { focus });
  if (shownLink === linkTo(entry)) return;
  shownLink = linkTo(entry);
  pane?.player?.pause();
  pane = entry ? callPane(entry) : summaryPane(run);
  main.replaceChildren(pane.element);
  main.scrollTop = 0;
}

function showLinked(): void {
  if (location.hash === linkTo(undefined)) return show(undefined);
  const id = new URLSearchParams(location.hash.slice(1)).get('case');
  show(run.entries.find((entry) => entry.id === id) ?? run.entries[0]);
}

function go(entry: Entry | undefined): void {
  show(entry, true);
  location.replace(linkTo(entry));
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

function actionFor({ key, target }: KeyboardEvent): (() => void) | undefined {
  if (target === list.search)
    return key === 'Enter' || key === 'ArrowDown' ? () => go(list.first) : undefined;
  const from = target instanceof Element ? target : document.body;
  const inList = list.element.contains(from);
  if (key === 'j' || (inList && key === 'ArrowDown')) return () => go(list.neighbour(1));
  if (key === 'k' || (inList && key === 'ArrowUp')) return () => go(list.neighbour(-1));
  if (key === '/') return () => list.search.select();
  if (key === '+' || key === '=') return () => pane?.zoom?.(2);
  if (key === '-') return () => pane?.zoom?.(1 / 2);
  if (key === ' ' && pane?.player && !from.closest('button, summary')) return () => pane?.player?.toggle();
  return undefined;
}

document.addEventListener('keydown', (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
  if (action) event.preventDefault();
  action?.();
});
window.addEventListener('hashchange', showLinked);

document
  .getElementById('fallback')
  ?.replaceWith(
    h(
      'div.page',
      null,
      h(
        'header.top',
        null,
        h('h1', null, 'audiosim'),
        h('span.verdict', { 'data-tone': run.holds ? 'good' : 'bad' }, run.headline),
        h('span.hint', null, run.facts),
        button('.square', 'Switch between light and dark', switchTheme, '◐'),
      ),
      h('div.caveats', null, ...run.caveats.map((caveat) => notice('warn', caveat))),
      list.element,
      main,
    ),
  );
showLinked();
