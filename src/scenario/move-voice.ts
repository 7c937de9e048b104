import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { portablePath } from '../files/paths.ts';
import { type Mapping, valueAt, withValueAt } from './merge.ts';
import { voiceCommand } from './schema/voice-command.ts';

const KEY = ['caller', 'voice', 'command'];

/** A voice's command runs in its scenario's folder, so the files that it names must follow a move. */
export function withVoiceMoved(scenario: Mapping, fromDir: string, toDir: string): Mapping {
  const { data: command } = voiceCommand.safeParse(valueAt(scenario, KEY));
  if (!command || resolve(fromDir) === resolve(toDir)) return scenario;
  const moved = command.map((word, index) => {
    const isOnPath = index === 0 && !/[\\/]/.test(word);
    if (isOnPath || isAbsolute(word) || !isFile(resolve(fromDir, word))) return word;
    const path = portablePath(toDir, resolve(fromDir, word));
    return path.startsWith('../') ? path : `./${path}`;
  });
  return moved.every((word, index) => word === command[index])
    ? scenario
    : (withValueAt(scenario, KEY, moved) as Mapping);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
