import type { CallView, Entry, Lane } from './data.ts';
import { type Child, h, readData } from './dom.ts';
import { Player } from './player.ts';
import { STANDINGS } from './standing.ts';
import { describeMoment, timelinePanel } from './timeline.ts';
import { checkList, factList, turnCard } from './turn.ts';

/** What fills the main pane. */
export interface Pane {
  readonly element: HTMLElement;
  readonly player?: Player;
  readonly zoom?: (by: number) => void;
}

export function callPane({ key, id, standing }: Entry): Pane {
  const call = readData<CallView>(`call-${key}`);
  const { timeline } = call;
  const player = new Player(timeline?.silence === null ? `sound-${key}` : null, timeline?.durationMs ?? 0);
  const panel = timeline && timelinePanel(timeline, player);
  const playFrom = (ms: number) => {
    panel?.element.scrollIntoView({ block: 'nearest' });
    player.playFrom(ms);
  };
  const { name, tone } = STANDINGS[standing];
  const element = h(
    'article',
    null,
    h('header.title', null, h('h2', null, id), h('span.badge', { 'data-tone': tone }, name)),
    h('p.facts', null, call.facts.join(' · ')),
    call.error && notice('bad', call.error),
    ...call.failures.map((failure) => notice('bad', h('b', null, 'Failed: '), failure)),
    call.known && notice('warn', h('b', null, 'Known failure: '), call.known),
    ...call.warnings.map((warning) => notice('warn', h('b', null, 'Warning: '), warning)),
    ...call.findings.map(({ regression, text }) =>
      notice(regression ? 'bad' : 'good', h('b', null, regression ? 'Regression: ' : 'Change: '), text),
    ),
    ...call.judgements.map(({ verdict, text }) =>
      notice(
        { pass: 'good', fail: 'bad', unsure: 'warn' }[verdict],
        h('b', null, `Judge, ${verdict}: `),
        text,
      ),
    ),
    call.brief !== null && card("The caller's brief", h('pre', null, call.brief)),
    panel?.element,
    call.greeting !== null && h('section.card.turn', null, factList([['agent', [call.greeting]]])),
    ...call.turns.map((turn, index) => turnCard(turn, index + 1, playFrom)),
    call.checks.length > 0 && card('The whole call', checkList(call.checks)),
    timeline && fold('Every event', () => eventTable(timeline.lanes)),
    call.unsaid.length > 0 &&
      fold('Lines that were turned down', () => h('pre', null, call.unsaid.join('\n'))),
    call.state !== null && fold('State at the end', () => h('pre', null, call.state)),
    call.logs !== '' && fold("The agent's log", () => h('pre', null, call.logs)),
    call.again && h('p.again', null, 'Run it again: ', h('code', null, call.again)),
  );
  return { element, player, zoom: panel?.zoom };
}

export function notice(tone: string, ...content: readonly Child[]): HTMLElement {
  return h('p.notice', { 'data-tone': tone }, ...content);
}

export function card(title: string, content: Child): HTMLElement {
  return h('section.card.turn', null, h('header', null, h('h3', null, title)), content);
}

function fold(title: string, fill: () => HTMLElement): HTMLElement {
  const details = h('details.card', null, h('summary', null, title));
  details.addEventListener('toggle', () => details.append(fill()), { once: true });
  return details;
}

/** The timeline for those who cannot point at it. */
function eventTable(lanes: readonly Lane[]): HTMLElement {
  const rows = lanes
    .flatMap(({ name, marks }) => marks.map((mark) => ({ name, mark })))
    .sort((a, b) => a.mark.fromMs - b.mark.fromMs)
    .map(({ name, mark }) =>
      h('tr', null, ...[describeMoment(mark), name, mark.text].map((cell) => h('td', null, cell))),
    );
  return h('table.events', null, ...rows);
}
