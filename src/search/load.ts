import { AudiosimError, configError } from '../errors/errors.ts';
import type { Case } from '../scenario/case.ts';

/** The user's cases with these `KEY=VALUE` settings laid over them. */
export type Load = (settings: readonly string[]) => Case[];

/** Loads, and blames a refused setting on `origin` rather than on `--set`, which the user never wrote. */
export function loadWith(load: Load, settings: readonly string[], origin: string): Case[] {
  try {
    return load(settings);
  } catch (error) {
    if (!(error instanceof AudiosimError)) throw error;
    const keys = settings.map((setting) => setting.slice(0, setting.indexOf('=')));
    const lines = error.message.split('\n').map((line) => {
      const isOurs = keys.some((key) => line.startsWith(`--set ${key} `) || line.startsWith(`--set ${key}:`));
      return isOurs ? origin + line.slice('--set'.length) : line;
    });
    throw configError(lines.join('\n'));
  }
}
