import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** The top-level statements of a .d.ts file, without comments. The compiler starts each in the first column. */
function statementsOf(file: string) {
  return readFileSync(file, 'utf8')
    .replace(/^\s*\/\*\*[^]*?\*\/\n/gm, '')
    .split(/^(?=[a-z])/m)
    .map((statement) => statement.trim());
}

function linksOf(statement: string, file: string) {
  const [, names, from] = /^(?:import|export)(?: type)? \{([^}]*)\} from '(\.[^']*)'/.exec(statement) ?? [];
  if (!names) return [];
  return names.split(',').flatMap((entry) => {
    const [, original, alias] = /(\w+)(?: as (\w+))?\s*$/.exec(entry) ?? [];
    const target = resolve(dirname(file), from!.replace(/\.[jt]s$/, '.d.ts'));
    return original ? [{ name: alias ?? original, original, target }] : [];
  });
}

/** What an entry point exports, and every declaration that those lead to. Types made from a schema are not opened. */
export function publicDeclarations(entry: string): string {
  const found = new Set<string>();
  const follow = (text: string, file: string) => {
    if (found.has(text)) return;
    found.add(text);
    if (/\bz\.(input|output)</.test(text)) return;
    // A name before a colon or a bracket is a member, not a reference.
    for (const name of new Set(text.match(/(?<=typeof )\w+|\b[A-Z]\w*(?![\w(:?])/g))) lookUp(name, file);
  };
  const lookUp = (name: string, file: string) => {
    const declares = new RegExp(`^(export )?(declare )?(type|interface|class|function|const) ${name}\\b`);
    for (const statement of statementsOf(file)) {
      if (declares.test(statement)) follow(statement.replace(/^(export )?(declare )?/, ''), file);
      for (const link of linksOf(statement, file)) if (link.name === name) lookUp(link.original, link.target);
    }
  };

  const names: string[] = [];
  for (const statement of statementsOf(entry).filter((each) => /^(export|declare module)/.test(each))) {
    const links = linksOf(statement, entry);
    names.push(...links.map(({ name }) => name));
    for (const { original, target } of links) lookUp(original, target);
    if (links.length === 0) follow(statement, entry);
  }
  return `// exports: ${names.sort().join(', ')}\n\n${[...found].sort().join('\n')}\n`;
}
