import { existsSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type TestContext, vi } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { needs } from '../support/needs.ts';

/** A project with Whisper installed. The model is kept beside the package, so it is downloaded once. */
export function projectWithWhisper(context: TestContext, files: Parameters<typeof folderWith>[0] = {}) {
  const home = resolve(process.env.AUDIOSIM_TEST_WHISPER ?? '');
  const installed = existsSync(join(home, 'node_modules/@huggingface/transformers'));
  needs(
    context,
    'AUDIOSIM_TEST_WHISPER, a folder in which @huggingface/transformers is installed',
    installed,
  );
  const dir = folderWith({ 'package.json': '{ "type": "module" }', ...files });
  symlinkSync(join(home, 'node_modules'), join(dir, 'node_modules'), 'junction');
  vi.stubEnv('AUDIOSIM_CACHE_DIR', join(home, 'cache'));
  context.onTestFinished(() => void vi.unstubAllEnvs());
  return { dir, model: join(home, 'cache/models/Xenova/whisper-tiny.en') };
}
