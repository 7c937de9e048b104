import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt, configError } from '../../errors/errors.ts';
import { checkWritable } from '../../files/writable.ts';
import { REPORTERS, type Reporter } from '../../report/table.ts';
import { suggest } from '../../scenario/schema/values.ts';
import type { ReportFlags } from './flags.ts';

export interface Destination {
  readonly name: string;
  readonly reporter: Reporter;
  /** Undefined is standard output. */
  readonly file: string | undefined;
  readonly append?: true;
}

/**
 * Where each report goes. The terminal's is added if standard output has room for it: `always`, or
 * only when no reporter is named.
 */
export function destinationsOf(flags: ReportFlags, terminal: 'always' | 'by default'): Destination[] {
  const named = [...new Set([...(flags.json ? ['json'] : []), ...(flags.reporter ?? [])])].map(parse);
  const printed = named.filter(({ file }) => file === undefined);
  const alone = printed.find(({ reporter }) => reporter.unnamed === 'alone');
  const rival = alone && printed.find((other) => other !== alone);
  if (rival) {
    throw configError(
      `${alone.name} and ${rival.name} cannot share standard output: give one a file, as in --reporter ${rival.name}=FILE`,
    );
  }
  const addsTerminal =
    !alone &&
    !printed.some(({ name }) => name === 'terminal') &&
    (terminal === 'always' || named.length === 0);
  const appended = [...new Set(named.map(({ reporter }) => reporter.appends))].flatMap((appends) => {
    const file = appends && process.env[appends.variable];
    return file ? [{ ...parse(appends.reporter), file, append: true as const }] : [];
  });
  return [...(addsTerminal ? [parse('terminal')] : []), ...named, ...appended];
}

function parse(flag: string): Destination {
  const [name = '', ...rest] = flag.split('=');
  const reporter = REPORTERS.get(name);
  if (!reporter)
    throw configError(`--reporter ${name} is not a reporter: ${suggest(name, [...REPORTERS.keys()])}`);
  if (rest.length === 0)
    return { name, reporter, file: typeof reporter.unnamed === 'object' ? reporter.unnamed.file : undefined };
  const file = rest.join('=');
  if (file === '') throw configError(`--reporter ${flag} names no file: add one, or leave out the =`);
  return { name, reporter, file };
}

/** Refuses a file that cannot be written, that two outputs would write, or that the command reads. */
export function checkOutputs(
  outputs: readonly (string | undefined)[],
  inputs: readonly (string | undefined)[],
): void {
  const read = new Set([...new Set(inputs)].filter((file) => file !== undefined).map(identityOf));
  const written = new Set<string>();
  for (const file of outputs.filter((each) => each !== undefined)) {
    checkWritable(file);
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) continue;
    const identity = identityOf(file);
    if (read.has(identity))
      throw configError(`${file}  is read by this command: give the output another name`);
    if (written.has(identity)) throw configError(`${file}  is named for two outputs: give one another name`);
    written.add(identity);
  }
}

function identityOf(file: string): string {
  return attempt(() => realpathSync(file)) ?? resolve(file);
}
