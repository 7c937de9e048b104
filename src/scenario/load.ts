import { basename, dirname, extname, relative } from 'node:path';
import { AudiosimError, configError } from '../errors/errors.ts';
import { packageRootOf } from '../files/paths.ts';
import { MEGABYTE, readText } from '../files/read.ts';
import type { Case } from './case.ts';
import { matchingFilter } from './filter.ts';
import { faultsOf, type Rules } from './loading/check.ts';
import { parseSource, type Source } from './loading/document.ts';
import { findScenarioFiles } from './loading/find.ts';
import { withObviousRepairs } from './loading/leniency.ts';
import { parseSetting } from './loading/settings.ts';
import { type Draft, draftCases } from './loading/suite.ts';

const MAX_FILE_BYTES = 2 * MEGABYTE;
const MAX_FAULTS_SHOWN = 20;

export interface Selection {
  readonly transport: string;
  /** `KEY=VALUE`, as `--set` takes them. */
  readonly set?: readonly string[];
  readonly seed?: number;
  /** A whole id, or any part of one in any letter case. */
  readonly filter?: string;
  /** A case runs if it has any of these. */
  readonly tags?: readonly string[];
  readonly cwd?: string;
}

/** Reads files and folders into cases. Throws one error that lists every fault in them. */
export function loadCases(paths: readonly string[], options: Selection & Rules): Case[] {
  const cwd = options.cwd ?? process.cwd();
  const faults: string[] = [];
  const drafts = findScenarioFiles(paths, cwd).flatMap((file) => {
    const shownAs = relative(cwd, file).startsWith('..') ? file : relative(cwd, file);
    try {
      const source = parseSource(readText(file, MAX_FILE_BYTES, shownAs), shownAs);
      return draftsOf(source, { dir: dirname(file), file, name: basename(file, extname(file)) }, options);
    } catch (error) {
      if (!(error instanceof AudiosimError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  return checked(drafts, options, faults);
}

export interface Origin {
  /** What the paths in it are relative to. */
  readonly dir: string;
  /** How errors name it. */
  readonly shownAs?: string;
}

/** The same for a suite or scenario given as an object. */
export function casesFrom(value: unknown, options: Selection & Rules & Origin): Case[] {
  const source: Source = { value, place: () => options.shownAs ?? 'scenario' };
  return checked(draftsOf(source, { dir: options.dir, name: 'scenario' }, options), options, []);
}

function draftsOf(
  source: Source,
  from: { dir: string; file?: string; name: string },
  options: Selection,
): Draft[] {
  const cwd = options.cwd ?? process.cwd();
  return draftCases(source, {
    defaultName: from.name,
    dir: from.dir,
    file: from.file,
    root: packageRootOf(from.dir) ?? cwd,
    cwd,
    transport: options.transport,
    set: (options.set ?? []).map(parseSetting),
    seed: options.seed,
  });
}

function checked(drafts: readonly Draft[], options: Selection & Rules, earlier: readonly string[]): Case[] {
  const chosen = select(drafts, options);
  // A case that will not run is still read for slips, but need not suit this transport or machine.
  const faults = drafts.flatMap((draft) => {
    if (chosen.has(draft))
      return draft.misfit === undefined ? faultsAfterRepairs(draft, options) : [draft.misfit];
    const rules = { transports: options.transports };
    if (faultsAfterRepairs(draft, rules).length === 0) return [];
    return faultsAfterRepairs({ ...draft, testCase: { ...draft.testCase, written: draft.beforeSet } }, rules);
  });
  const all = [...new Set([...earlier, ...faults, ...duplicates(drafts)])];
  if (all.length > MAX_FAULTS_SHOWN)
    all.splice(MAX_FAULTS_SHOWN, Infinity, `… and ${all.length - MAX_FAULTS_SHOWN} more`);
  if (all.length > 0) throw configError(all.join('\n'));
  if (chosen.size === 0) {
    const asked = [
      options.filter && `--filter ${options.filter}`,
      ...(options.tags ?? []).map((tag) => `--tag ${tag}`),
    ];
    const some = drafts.slice(0, 3).map((draft) => draft.testCase.id);
    throw configError(
      `no case matches ${asked.filter(Boolean).join(' ')}. There are ${drafts.length}, such as:\n  ${some.join('\n  ')}`,
    );
  }
  return [...chosen].map((draft) => draft.testCase);
}

function faultsAfterRepairs(draft: Draft, rules: Rules): string[] {
  if (faultsOf(draft, rules).length === 0) return [];
  draft.testCase = { ...draft.testCase, written: withObviousRepairs(draft.testCase.written) };
  return faultsOf(draft, rules);
}

function select(drafts: readonly Draft[], { filter, tags = [] }: Selection): Set<Draft> {
  const named = matchingFilter(drafts, ({ testCase }) => testCase.id, filter);
  const isTagged = ({ testCase }: Draft) => tags.some((tag) => [testCase.written.tags].flat().includes(tag));
  return new Set(tags.length > 0 ? named.filter(isTagged) : named);
}

function duplicates(drafts: readonly Draft[]): string[] {
  const first = new Map<string, Draft>();
  return drafts.flatMap((draft) => {
    const { id } = draft.testCase;
    const other = first.get(id);
    if (other)
      return [
        `${draft.place(['label'])}  "${id}" is also the id of ${other.place([])}: give one another label`,
      ];
    first.set(id, draft);
    return [];
  });
}
