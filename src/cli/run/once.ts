import { join } from 'node:path';
import type { CaseResult, Run, StoredRun } from '../../artifact/run.ts';
import { Shelf } from '../../artifact/shelf.ts';
import { runAsJson } from '../../artifact/write-run.ts';
import { loadCheckedCases } from '../../call/load.ts';
import { NO_AUDIO_KEPT } from '../../call/result.ts';
import { checkWritable } from '../../files/writable.ts';
import { writeWhole } from '../../files/write.ts';
import { framesAsJsonLines } from '../../report/frames.ts';
import type { Report } from '../../report/report.ts';
import { caseText, endingText } from '../../report/text.ts';
import type { Case } from '../../scenario/case.ts';
import { streamSuite } from '../../suite/run.ts';
import { takeShard } from '../../suite/shard.ts';
import { EXIT, worst } from '../exit.ts';
import { selectionOf } from '../flags.ts';
import { printLine, terminalStyle } from '../output.ts';
import { deliveries, doEach, MAX_CASES_IN_FULL } from '../report/deliver.ts';
import { checkOutputs, type Destination } from '../report/destinations.ts';
import { Judge } from '../report/judge.ts';
import type { RunFlags } from './flags.ts';
import { commandToRepeat } from '../rerun.ts';
import { Progress } from './progress.ts';
import { describeStandIn } from './stand-in.ts';

export interface RunRequest {
  readonly paths: readonly string[];
  readonly flags: RunFlags;
  readonly destinations: readonly Destination[];
  readonly signal: AbortSignal;
  readonly onCase?: (testCase: Case, result: CaseResult) => void;
}

/** Makes the calls and writes every report. Resolves to the exit status. */
export async function runOnce({ paths, flags, destinations, signal, onCase }: RunRequest): Promise<number> {
  const all = loadCheckedCases(paths, selectionOf(flags));
  const { cases, shard } = flags.shard
    ? takeShard(all, flags.shard, flags)
    : { cases: all, shard: undefined };
  const judge = new Judge(flags);
  checkOutputs(
    [flags.output, flags.frames, ...destinations.map(({ file }) => file)],
    [flags.baseline, ...all.map(({ file }) => file)],
  );
  if (flags.audio !== undefined) checkWritable(join(flags.audio, 'call.wav'), flags.audio);

  const standIn = describeStandIn(cases);
  if (standIn) process.stderr.write(`${standIn}\n`);

  // By the id of its result, which may have had a secret taken out.
  const byId = new Map<string, Case>();
  const view = {
    screen: terminalStyle(),
    verbose: flags.verbose ?? cases.length <= MAX_CASES_IN_FULL,
    namesAgents: new Set(cases.map((testCase) => JSON.stringify(testCase.written.agent ?? null))).size > 1,
    again: ({ id, seed }: CaseResult) => commandToRepeat(byId.get(id)!, seed, flags),
    fileOf: ({ id }: CaseResult) => byId.get(id)!.file,
  };
  // The terminal is shown each case as it ends. Every other report waits for the last.
  const later = destinations.filter(({ name, file }) => name !== 'terminal' || file !== undefined);
  const live = later.length < destinations.length;
  const keepsCases = later.length > 0 || flags.output !== undefined || flags.frames !== undefined;
  const shelf = new Shelf();
  const progress = await Progress.start(cases.length, { besideOutput: live });
  const tapes = later.some(({ reporter }) => reporter.wantsAudio)
    ? new (await import('./tapes.ts')).Tapes(flags.audio)
    : undefined;
  let ended = 0;
  let lacksAudio = false;

  try {
    const header = await streamSuite(cases, {
      ...flags,
      audioDir: tapes?.dir ?? flags.audio,
      signal,
      onCase({ result: taped, logs }) {
        byId.set(taped.id, cases[ended]!);
        lacksAudio ||= taped.warnings?.some((text) => text.startsWith(NO_AUDIO_KEPT)) ?? false;
        const regressed = judge.take(taped);
        const result = tapes?.take(taped, { regressed }) ?? taped;
        if (keepsCases) shelf.put(ended, result);
        onCase?.(byId.get(result.id)!, result);
        ended++;
        progress?.hide();
        if (live) process.stdout.write(caseText(result, logs, view));
        progress?.count(result, { regressed });
      },
    });
    progress?.end();
    const partial = partialOf(flags, ended < cases.length);
    const run: StoredRun = { ...header, partial, shard, cases: shelf };
    const { status, comparison } = judge.finish(run);
    const report: Report = { ...view, run, comparison, baseline: judge.baseline, clips: tapes?.clips };
    const written = await doEach([
      () => live && printLine(endingText(report)),
      () => flags.output !== undefined && writeWhole(flags.output, runAsJson(run)),
      () => flags.frames !== undefined && writeWhole(flags.frames, framesAsJsonLines(run)),
      ...deliveries(later, report),
    ]);
    return signal.aborted ? EXIT.interrupted : worst(status, written, lacksAudio ? EXIT.misuse : EXIT.held);
  } finally {
    progress?.end();
    tapes?.close();
    shelf.close();
  }
}

function partialOf({ filter, tag, shard }: RunFlags, interrupted: boolean): Run['partial'] {
  const reasons = [
    ...([filter ?? []].flat().some(Boolean) || tag ? ['filtered' as const] : []),
    ...(shard ? ['sharded' as const] : []),
    ...(interrupted ? ['interrupted' as const] : []),
  ];
  return reasons.length > 0 ? reasons : undefined;
}
