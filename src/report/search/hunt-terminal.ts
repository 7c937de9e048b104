import type { Bounds, Kind } from '../../search/hunt/bounds.ts';
import type { Finding, Hunt } from '../../search/hunt/hunt.ts';
import { describePerturbation } from '../../search/hunt/perturbation.ts';
import { percent, plural } from '../../text/amounts.ts';
import { hang, paint, type Screen, type Style, styled } from '../terminal/layout.ts';

export interface HuntScreen extends Screen {
  readonly bounds: Bounds;
  /** The command that runs a finding's scenario. */
  again(finding: Finding): string;
}

const STOPS = {
  max_cases: 'stopped at --max-cases',
  max_time: 'stopped at --max-time',
  interrupted: 'interrupted',
};

export function renderHunt(hunt: Hunt, screen: HuntScreen): string {
  const { findings, hunted, left_out: leftOut, unmade, stopped } = hunt;
  const wrapped = (text: string, ...styles: Style[]) => hang([], [styled(text, ...styles)], screen, 2);
  const warnings = [
    ...leftOut.map(({ id, status, error }) => {
      const why = error?.message ?? (status === 'failed' ? 'it fails as it stands' : 'it is a known failure');
      return `Not varied: ${id}: ${why}`;
    }),
    ...unmade.map(({ error, count }) => `${plural(count, 'variation')} could not be run: ${error.message}`),
  ];
  const verdict =
    hunted === 0 && stopped === null
      ? 'No case passes, so there is nothing to vary'
      : `${findings.length === 0 ? 'No findings' : plural(findings.length, 'finding')} in ` +
        `${plural(hunt.variations, 'variation')} of ${plural(hunted, 'case')}`;
  const isClear = findings.length === 0 && hunted > 0;
  const effort = `${plural(hunt.calls, 'call')}, ${stopped ? STOPS[stopped] : 'no variation left to try'}`;
  return [
    ...findings.flatMap((finding) => [...findingLines(finding, screen), '']),
    ...warnings.flatMap((warning) => wrapped(warning, 'yellow')),
    ...wrapped(describeBounds(screen.bounds), 'dim'),
    ...hang([], [styled(verdict, 'bold', isClear ? 'green' : 'red'), styled(`  ${effort}`, 'dim')], screen),
  ].join('\n');
}

function findingLines(finding: Finding, screen: HuntScreen): string[] {
  const { cause, from, perturbations, detail, times, cases, confirmed } = finding;
  const label = (name: string) => styled(`  ${name.padEnd(8)}`, 'bold');
  const row = (name: string, text: string) => hang([label(name)], [styled(text)], screen);
  const seen = `  ${plural(times, 'time')}, in ${plural(cases.length, 'case')}`;
  return [
    ...hang([styled('✗ ', 'bold', 'red')], [styled(cause, 'bold'), styled(seen, 'dim')], screen),
    ...row('from', from.id),
    ...row('with', perturbations.map(describePerturbation).join(', and ')),
    ...row('then', detail),
    ...(confirmed
      ? []
      : row('note', 'not confirmed: the hunt stopped while shrinking it, or it did not fail again')),
    paint([label('again:'), styled(screen.again(finding))], screen),
  ];
}

function describeBounds(bounds: Bounds): string {
  const phrases: Record<Kind, string> = {
    pause: `pauses to ${bounds.pause_ms} ms (${bounds.dictation_pause_ms} ms in dictation)`,
    mishear: 'sound-alikes',
    barge_in: 'barge-ins',
    late: `finals to ${bounds.late_ms} ms late`,
    line: `lines to ${bounds.snr_db} dB SNR, ${percent(bounds.loss)} loss and ${bounds.delay_ms} ms of delay`,
    tool: `tools that fail or take to ${bounds.tool_ms} ms`,
  };
  return `Bounds: ${[...bounds.kinds.map((kind) => phrases[kind]), `${bounds.at_once} at once`].join('; ')}.`;
}
