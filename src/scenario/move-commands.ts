import { isAbsolute, resolve } from 'node:path';
import { isFile, portablePath } from '../files/paths.ts';
import { isMapping, type Mapping, type Path, valueAt, withValueAt } from './merge.ts';
import { agent } from './schema/agent.ts';
import { voiceCommand } from './schema/voice-command.ts';

const COMMANDS = [
  { key: ['caller', 'voice', 'command'], schema: voiceCommand },
  { key: ['agent', 'command'], schema: agent.shape.command },
];

/** A command runs in its scenario's folder, so the files that it names must follow a move. */
export function withCommandsMoved(scenario: Mapping, fromDir: string, toDir: string): Mapping {
  if (resolve(fromDir) === resolve(toDir)) return scenario;
  let moved = scenario;
  for (const { path, command } of commandsIn(scenario)) {
    const words = command.map((word, index) => {
      const isOnPath = index === 0 && !/[\\/]/.test(word);
      if (isOnPath || isAbsolute(word) || !isFile(resolve(fromDir, word))) return word;
      const file = portablePath(toDir, resolve(fromDir, word));
      return file.startsWith('../') ? file : `./${file}`;
    });
    if (words.some((word, index) => word !== command[index]))
      moved = withValueAt(moved, path, words) as Mapping;
  }
  return moved;
}

/** What a move cannot put right: `npm start` and `python -m bot` name no file. */
export function remarksOnMove(scenario: Mapping, fromDir: string, toDir: string): string[] {
  const startsAgent = commandsIn(scenario).some(({ path }) => path.at(-2) === 'agent');
  return startsAgent && resolve(fromDir) !== resolve(toDir)
    ? [
        "agent.command now runs in this file's folder. The files that it names have followed; check whatever else it looks for there.",
      ]
    : [];
}

function commandsIn(scenario: Mapping): { path: Path; command: readonly string[] }[] {
  const overrides = Object.keys(isMapping(scenario.transports) ? scenario.transports : {});
  return [[], ...overrides.map((name) => ['transports', name])].flatMap((prefix) =>
    COMMANDS.flatMap(({ key, schema }) => {
      const path = [...prefix, ...key];
      const { data: command } = schema.safeParse(valueAt(scenario, path));
      return command ? [{ path, command }] : [];
    }),
  );
}
