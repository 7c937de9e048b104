import type { CaseResult, LogLine } from '../../artifact/run.ts';
import type { HistoryItem } from '../../debugger/protocol.ts';
import { hang, type Screen, type Style, styled } from './layout.ts';

const ROLE_STYLES: Partial<Record<HistoryItem['role'], Style>> = {
  instructions: 'yellow',
  tools: 'yellow',
  handoff: 'yellow',
  tool_call: 'cyan',
  tool_result: 'cyan',
};

function labelled(rows: readonly { label: string; text: string; style?: Style }[], screen: Screen): string {
  const gutter = Math.max(...rows.map(({ label }) => label.length)) + 2;
  const lines = rows.flatMap(({ label, text, style }) =>
    text
      .split('\n')
      .flatMap((line, index) =>
        hang([styled((index === 0 ? label : '').padEnd(gutter), style ?? 'bold')], [styled(line)], screen),
      ),
  );
  return `${lines.join('\n') || '(none)'}\n`;
}

export function renderHistory(history: readonly HistoryItem[], screen: Screen): string {
  const rows = history.map((item) => ({
    label: item.role.replace('_', ' '),
    text: ('names' in item ? item.names.join(', ') : item.text) || '(none)',
    style: ROLE_STYLES[item.role],
  }));
  return labelled(rows, screen);
}

export function renderEvents(events: CaseResult['session_events'], screen: Screen): string {
  const rows = events.map(({ event, timestamp_ms: atMs, ...fields }) => ({
    label: `${atMs} ms`.padStart(9),
    text: [event, ...Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`)].join(
      ' ',
    ),
    style: 'dim' as const,
  }));
  return labelled(rows, screen);
}

export function renderLogs(logs: readonly LogLine[], screen: Screen): string {
  const rows = logs.map(({ turn, text }, index) => ({
    label: turn === logs[index - 1]?.turn ? '' : turn === 0 ? 'start' : `turn ${turn}`,
    text: text.trimEnd(),
  }));
  return labelled(rows, { ...screen, width: Infinity });
}
