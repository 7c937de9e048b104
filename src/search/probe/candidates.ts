import { dirname, resolve } from 'node:path';
import { configError } from '../../errors/errors.ts';
import { portablePath } from '../../files/paths.ts';
import { MEGABYTE, readText } from '../../files/read.ts';
import { agentKeyOf } from '../../scenario/agent-file.ts';
import { mapFiles } from '../../scenario/file-keys.ts';
import { parseSource } from '../../scenario/loading/document.ts';
import { pathOf } from '../../scenario/loading/settings.ts';
import { isMapping } from '../../scenario/merge.ts';

const MAX_CANDIDATES = 100;
const FILE_FORM = 'as in candidates: { patient: { endpointing: { min_delay: 1s } } }';

/** A stack to try. */
export interface Candidate {
  readonly name: string;
  /** `KEY=VALUE`, as `--set` takes them. */
  readonly settings: readonly string[];
}

export interface CandidateSources {
  readonly agent?: readonly string[];
  /** `NAME:KEY=VALUE`, or a bare name for the suite as it stands. A name may come again, with another key. */
  readonly candidate?: readonly string[];
  readonly candidates?: string;
}

export function readCandidates({
  agent = [],
  candidate = [],
  candidates: file,
}: CandidateSources): Candidate[] {
  const given = [
    ...(file === undefined ? [] : fromFile(file)),
    ...agent.map(fromAgentFile),
    ...candidate.map(fromFlag),
  ];
  const byName = new Map<string, string[]>();
  for (const { name, settings } of given) byName.set(name, [...(byName.get(name) ?? []), ...settings]);
  if (byName.size === 0) {
    throw configError(
      'probe needs candidates: give --agent FILE, --candidate NAME:KEY=VALUE or --candidates FILE',
    );
  }
  if (byName.size > MAX_CANDIDATES) {
    throw configError(
      `${byName.size} candidates are over the limit of ${MAX_CANDIDATES}: name fewer, or use sweep`,
    );
  }
  return [...byName].map(([name, settings]) => ({ name, settings }));
}

/** It takes the place of the scenarios' own file, whichever key names that one. */
function fromAgentFile(file: string): Candidate {
  const key = agentKeyOf(file, process.cwd());
  const other = key === 'entry' ? 'module' : 'entry';
  return { name: file, settings: [`agent.${other}=null`, `agent.${key}=${JSON.stringify(file)}`] };
}

function fromFlag(argument: string): Candidate {
  const [, name, setting] = /^([^:=]+)(?::([^=]+=.*))?$/s.exec(argument) ?? [];
  if (!name) {
    throw configError(
      `--candidate ${argument}  needs a name and a setting, as in patient:endpointing.min_delay=1s`,
    );
  }
  return { name, settings: setting === undefined ? [] : [setting] };
}

function fromFile(file: string): Candidate[] {
  const source = parseSource(readText(file, MEGABYTE), file);
  const { candidates, ...others } = isMapping(source.value) ? source.value : {};
  if (!isMapping(candidates)) {
    throw configError(
      `${source.place(['candidates'])}  must map names to settings under candidates, ${FILE_FORM}`,
    );
  }
  const [stray] = Object.keys(others);
  if (stray !== undefined) {
    throw configError(
      `${source.place([stray], 'key')}  ${stray} is not a known key: put it under a candidate's name`,
    );
  }
  const fromHere = (path: string) => portablePath(process.cwd(), resolve(dirname(file), path));
  return Object.entries(candidates).map(([name, settings]) => {
    if (settings !== null && !isMapping(settings)) {
      throw configError(
        `${source.place(['candidates', name])}  ${name} must be a mapping of settings, ${FILE_FORM}`,
      );
    }
    return {
      name,
      settings: Object.entries(settings ?? {}).map(
        ([key, setting]) => `${key}=${JSON.stringify(mapFiles(setting, fromHere, pathOf(key)))}`,
      ),
    };
  });
}
