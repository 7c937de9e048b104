import { erroredCalls, type Probe, type Standing } from '../../search/probe/probe.ts';
import { plural } from '../../text/amounts.ts';
import { hang, type Screen, type Style, styled } from '../terminal/layout.ts';
import { describeFailing } from './sweep-wording.ts';
import { inMs, tableLines } from './table.ts';

const COLUMNS = [
  { title: '' },
  { title: 'candidate' },
  ...['cases held', 'checks passed', 'latency', 'p95'].map((title) => ({ title, right: true })),
  { title: 'evidence' },
];

export function renderProbe({ ranking, winner, stopped }: Probe, screen: Screen): string {
  const wrapped = (text: string, ...styles: Style[]) => hang([], [styled(text, ...styles)], screen, 2);
  const rows = ranking.map((standing, index) => {
    const { name, weak, cases, failures, checks, latency_ms: latency, evidence } = standing;
    return [
      styled(String(index + 1), 'dim'),
      standing === winner?.standing ? styled(name, 'bold') : styled(name),
      styled(`${cases - failures.length} of ${cases}`, failures.length > 0 ? 'red' : 'green'),
      styled(`${checks.passed} of ${checks.passed + checks.failed + checks.unobserved}`),
      styled(inMs(latency?.median)),
      styled(inMs(latency?.p95)),
      weak ? styled('weak: text only', 'yellow') : styled(evidence.join(', ')),
    ];
  });
  const verdict = winner
    ? [
        ...wrapped(`${stopped ? 'Best so far' : 'Winner'}: ${winner.standing.name}`, 'bold', 'green'),
        ...winner.standing.settings.flatMap((setting) => hang([styled('  ')], [styled(setting)], screen)),
      ]
    : wrapped('No winner: no candidate made every call with audio both ways.', 'bold', 'red');
  return [
    ...(rows.length > 0 ? [...tableLines(COLUMNS, rows, screen), ''] : []),
    ...ranking.flatMap(remarksOn).flatMap((remark) => wrapped(remark)),
    ...(stopped ? wrapped('The probe was interrupted, so this covers only the candidates shown.') : []),
    ...verdict,
  ].join('\n');
}

function remarksOn(standing: Standing): string[] {
  const { name, weak, failures, unmended, checks } = standing;
  const broken = failures.find(({ error }) => error !== null);
  if (weak) return [`${name} cannot win: no call had audio both ways.`];
  if (broken)
    return [`${name} cannot win: ${plural(erroredCalls(standing), 'call')} broke off: ${broken.error}`];
  return [
    ...(failures.length > 0 ? [`${name} fails ${describeFailing(failures)}.`] : []),
    ...(unmended.length > 0 ? [`${name} keeps ${plural(unmended.length, 'known failure')}.`] : []),
    ...(checks.unobserved > 0 ? [`${name} leaves ${plural(checks.unobserved, 'check')} unobserved.`] : []),
  ];
}
