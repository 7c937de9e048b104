import type { CheckView, TurnView, WaitPart } from './data.ts';
import { button, type Child, h, seconds } from './dom.ts';

const WORD_TAGS = { same: 'span', pause: 'span.pause', unplayed: 's' };
const CHECK_SIGNS = { passed: '✓', failed: '✗', unobserved: '?' };
/** Less than this is where in its first sound a word was noticed. */
const MIN_NAMED_MS = 5;

/** `playFrom` moves the timeline, and plays if there is sound. */
export function turnCard(turn: TurnView, number: number, playFrom: (ms: number) => void): HTMLElement {
  const { startMs, verdict, baseline } = turn;
  const heard = turn.heard.map((commit) => words(commit, 'mark.heard'));
  const rows = factList([
    ['sent', [words(turn.sent, 'mark.sent', turn.aside && h('span.quiet', null, `(${turn.aside})`))]],
    ['heard', heard.length > 0 ? heard : [turn.unheard && h('span.quiet', null, `(${turn.unheard})`)]],
    ['stt', [turn.reported]],
    ['diff', turn.edits.map((edit) => h('span.edit', null, edit))],
    ['tools', turn.tools.map((call) => h('code', null, call))],
    ['reply', [turn.reply.length > 0 && words(turn.reply, 'mark')]],
    ['time', [turn.timing.join(' · '), turn.wait.length > 0 && waitBar(turn.wait)]],
  ]);
  const before =
    baseline &&
    h(
      'aside.before',
      null,
      h('h4', null, 'In the baseline'),
      factList([
        ['heard', baseline.heard.length > 0 ? baseline.heard : [h('span.quiet', null, '(nothing)')]],
        ['tools', baseline.tools.map((call) => h('code', null, call))],
        ['time', baseline.timing],
      ]),
    );
  return h(
    'section.card.turn',
    null,
    h(
      'header',
      null,
      h('h3', null, `Turn ${number}`),
      verdict && h('span.badge', { 'data-tone': verdict === 'mismatch' ? 'bad' : 'good' }, verdict),
      startMs !== null && button('.from', `Go to turn ${number}`, () => playFrom(startMs), seconds(startMs)),
    ),
    h('div.sides', null, rows, before),
    checkList(turn.checks),
  );
}

/** A name and its lines, for each name that has any. */
export function factList(facts: readonly [name: string, lines: readonly Child[]][]): HTMLElement {
  const shown = facts.filter(([, lines]) => lines.some(Boolean));
  return h(
    'dl',
    null,
    ...shown.flatMap(([name, lines]) => [
      h('dt', null, name),
      h('dd', null, ...lines.filter(Boolean).map((line) => h('div', { dir: 'auto' }, line))),
    ]),
  );
}

function words(runs: TurnView['sent'], differs: string, after?: Child): HTMLElement {
  const spans = runs.flatMap(({ kind, text }) => {
    const title = kind === 'pause' ? 'a pause' : kind === 'unplayed' ? 'never reached the caller' : null;
    return [h(kind === 'differs' ? differs : WORD_TAGS[kind], title === null ? null : { title }, text), ' '];
  });
  return h('span.words', null, ...spans, after);
}

export function waitBar(parts: readonly WaitPart[]): HTMLElement {
  const named = parts.filter(({ ms }) => ms >= MIN_NAMED_MS);
  const toneOf = (name: string) => ({ 'data-tone': name.toLowerCase() });
  return h(
    'div.wait',
    null,
    h(
      'div.stack',
      { 'aria-hidden': 'true' },
      ...named.map(({ name, ms }) => h('i', { ...toneOf(name), style: `flex:${ms}` })),
    ),
    h(
      'div.legend',
      null,
      ...named.map(({ name, ms }) => h('span', toneOf(name), `${name} `, h('b', null, `${ms} ms`))),
    ),
  );
}

export function checkList(checks: readonly CheckView[]): Child {
  const failedFirst = checks.toSorted(
    (a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'),
  );
  const items = failedFirst.map(({ name, status, detail }) =>
    h(
      `li.${status}`,
      null,
      h('span', { role: 'img', 'aria-label': status }, CHECK_SIGNS[status]),
      ' ',
      h('b', null, name),
      detail && ` ${status === 'passed' ? `(${detail})` : detail}`,
    ),
  );
  return items.length > 0 && h('ul.checks', null, ...items);
}
