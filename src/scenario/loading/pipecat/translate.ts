import type { z } from 'zod';
import { configError } from '../../../errors/errors.ts';
import { isMapping, type Mapping, type Path } from '../../merge.ts';
import { describeProblem } from '../../problem.ts';
import type { Source } from '../document.ts';
import { problemsFrom } from '../issues.ts';
import { script, simulation } from './format.ts';
import { keysBeyond, type Remarks } from './remarks.ts';
import { fromScript } from './script.ts';
import { fromSimulation } from './simulation.ts';

type Place = Source['place'];

/** One of Pipecat's eval files in our keys, whose places are still those of the file. */
export function translate(source: Source): Source {
  const { scenarios, ...defaults } = source.value as Mapping;
  const entries = scenarios ?? [{ name: defaults.name }];
  if (!Array.isArray(entries) || entries.length === 0 || !entries.every(isMapping))
    throw configError(
      `${source.place(['scenarios'])}  scenarios must be a list: start each one with "- name: …"`,
    );

  const ignored = new Set<string>();
  const translated = entries.map((own, index) => {
    const place: Place = (path, part) => {
      const isShared = !scenarios || (path.length > 0 && !(path[0]! in own) && path[0]! in defaults);
      return source.place(isShared ? path : ['scenarios', index, ...path], part);
    };
    // A scenario's key replaces the file's whole.
    return translateScenario({ ...defaults, name: undefined, ...own }, place, ignored);
  });

  const unused = `these keys of Pipecat's are not used, since audiosim makes the call and judges it: ${[...ignored].sort().join(', ')}`;
  return {
    value: { name: defaults.name, scenarios: translated.map(({ value }) => value) },
    place(path, part) {
      const [first, index, ...rest] = path;
      const scenario = first === 'scenarios' ? translated[Number(index)] : undefined;
      return scenario ? scenario.place(rest, part) : source.place(path, part);
    },
    warnings: [
      ...(ignored.size > 0 ? [{ path: [], text: unused }] : []),
      ...translated.flatMap(({ warnings = [] }, index) =>
        warnings.map(({ text }) => ({ path: ['scenarios', index], text })),
      ),
    ],
  };
}

function translateScenario(written: Mapping, place: Place, ignored: Set<string>): Source {
  const origins = new Map<string, Path>([['label', ['name']]]);
  const unsupported: { from: Path; what: string }[] = [];
  const remarks: Remarks = {
    origin: (path, from) => void origins.set(path.join('.'), from),
    unsupported: (from, what) => void unsupported.push({ from, what }),
    ignored: (key) => void ignored.add(key),
  };
  const read = <Schema extends z.ZodObject>(schema: Schema): z.output<Schema> => {
    const parsed = schema.safeParse(written);
    if (!parsed.success) {
      const problems = problemsFrom(parsed.error.issues, written);
      throw configError(problems.map((each) => `${place(each.path)}  ${describeProblem(each)}`).join('\n'));
    }
    for (const key of keysBeyond(schema, written)) {
      if (key !== 'context') ignored.add(key);
      else if (!Array.isArray(written.context) || written.context.length > 0) remarks.unsupported([key], key);
    }
    for (const block of ['user', 'judge'])
      for (const key of Object.keys(written[block] ?? {})) ignored.add(`${block}.${key}`);
    return parsed.data;
  };

  if ('persona' in written && 'turns' in written)
    throw configError(
      `${place(['persona'], 'key')}  a scenario has turns or a persona: remove one of the two`,
    );
  const keys =
    'persona' in written ? fromSimulation(read(simulation), remarks) : fromScript(read(script), remarks);
  const named = [...new Set(unsupported.map(({ what }) => what))];
  return {
    value: { label: written.name, ...keys, ...(named.length > 0 && { unsupported: named }) },
    place(path, part) {
      const known = path.map((_, depth) => origins.get(path.slice(0, depth + 1).join('.')));
      return place(known.findLast(Boolean) ?? [], part);
    },
    warnings: unsupported.map(({ from, what }) => ({
      path: [],
      text: `${place(from, 'key')}  ${what} CANNOT BE HONOURED, so it is not played or checked`,
    })),
  };
}
