import { isAbsolute, relative } from 'node:path';
import { secretsInEnvironment, withoutSecrets } from '../../files/secrets.ts';
import type { Case } from '../../scenario/case.ts';
import { shellWord } from '../shell-word.ts';
import type { RunFlags } from './flags.ts';

/** The command that makes this one call again. */
export function commandToRepeat(testCase: Case, seed: number, flags: RunFlags): string {
  const file = relative(process.cwd(), testCase.file ?? '.');
  return [
    'audiosim',
    'run',
    flags.demo ? '--demo' : isAbsolute(file) || !file.startsWith('-') ? file : `./${file}`,
    ...(flags.transport === 'loopback' ? [] : ['--transport', flags.transport]),
    ...(flags.clock ? ['--clock', flags.clock] : []),
    ...(flags.set ?? []).flatMap((setting) => ['--set', withoutSecrets(setting, secretsInEnvironment())]),
    '--filter',
    testCase.id,
    ...(seed === 0 && flags.seed === undefined ? [] : ['--seed', String(seed)]),
  ]
    .map(shellWord)
    .join(' ');
}
