import { join } from 'node:path';
import { runAsJson } from '../../artifact/write-run.ts';
import { checkup } from '../../checkup/checkup.ts';
import type { Finding } from '../../checkup/finding.ts';
import { PLAIN_CALL } from '../../checkup/kinds.ts';
import { PACKAGE_ROOT } from '../../files/package.ts';
import { portablePath } from '../../files/paths.ts';
import { writeWhole } from '../../files/write.ts';
import { renderCase } from '../../report/terminal/case.ts';
import { renderFinding, renderHeading, renderTotals } from '../../report/terminal/checkup.ts';
import { chosenTransport } from '../../transports/default.ts';
import { EXIT, statusOfCase, worst } from '../exit.ts';
import type { SelectionFlags } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { printJson, terminalStyle } from '../output.ts';
import { rerunCommand } from '../rerun.ts';

export interface CheckupFlags extends Pick<SelectionFlags, 'transport' | 'set' | 'filter'> {
  readonly clock?: 'wall';
  readonly output?: string;
  readonly json?: boolean;
}

export async function runCheckup(path: string | undefined, flags: CheckupFlags): Promise<number> {
  const screen = terminalStyle();
  const print = (text: string) => {
    if (!flags.json) process.stdout.write(text);
  };
  let status: number = EXIT.held;

  return untilInterrupted(async (signal) => {
    const { run, ...report } = await checkup(path, {
      ...flags,
      ...chosenTransport(flags.transport),
      signal,
      onStart: (heading) => print(renderHeading(heading, screen)),
      onFinding(finding, outcome) {
        print(renderFinding(finding, screen));
        if (!outcome || finding.status === 'not_run') return;
        const { result, logs } = outcome;
        const isPlain = finding.number === PLAIN_CALL;
        // A crash that a fault brings on is a finding. A crash in the plain call means that nothing could run.
        status = worst(status, finding.status === 'failed' && !isPlain ? EXIT.failed : statusOfCase(result));
        const inFull = isPlain ? finding.status !== 'passed' : flags.filter !== undefined;
        if (inFull) print(`\n${renderCase(result, { ...screen, logs, again: null, verbose: true })}`);
      },
    });
    print(renderTotals(report.findings, hintsFor(report.findings, path, flags), screen));
    if (flags.output !== undefined) writeWhole(flags.output, runAsJson(run));
    if (flags.json) printJson({ kind: 'audiosim.checkup.v1', ...report });
    return signal.aborted ? EXIT.interrupted : status;
  });
}

function hintsFor(
  findings: readonly Finding[],
  path: string | undefined,
  flags: CheckupFlags,
): [string, string][] {
  const failed = findings.find(({ status }) => status === 'failed' || status === 'errored');
  if (!failed) return [];
  if (failed.number === PLAIN_CALL) return [['next:', 'the other kinds run once the plain call passes']];
  const file = portablePath(process.cwd(), join(PACKAGE_ROOT, 'catalogue', `${failed.name}.yaml`));
  const copy: [string, string] = ['to keep as a test, copy:', file];
  if (flags.filter !== undefined) return [copy];
  const selection = ['--filter', String(failed.number)];
  return [['to see one turn by turn:', rerunCommand({ command: 'checkup', path, flags, selection })], copy];
}
