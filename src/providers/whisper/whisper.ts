import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { energyVad } from '../../endpointing/energy-vad.ts';
import { configError } from '../../errors/errors.ts';
import { type Case, scenarioOf, withTransportOverrides } from '../../scenario/case.ts';
import { valueAt } from '../../scenario/merge.ts';
import type { SttSettings } from '../../scenario/schema/stt.ts';
import { loadWhisper, type Transcribe } from './engine.ts';
import { findLibrary, NEEDS_LIBRARY } from './library.ts';
import { missingFiles, modelSource } from './model.ts';
import { type RealContext, type RealRecogniser, whisperRecogniser } from './recogniser.ts';
import { cacheDir } from '../../tts-fake/cache.ts';

interface ModelChoice {
  readonly model: string;
  /** What a folder, and the package, are looked for from. */
  readonly dir: string;
  readonly language: string;
  /** The key or flag that names the model. */
  readonly shownAs: string;
}

export async function createWhisper(
  settings: SttSettings,
  context: RealContext,
  dir: string,
): Promise<RealRecogniser> {
  const { language } = context;
  const transcribe = await openWhisper({ model: settings.model!, dir, language, shownAs: 'stt.model' });
  return whisperRecogniser(settings, context, { transcribe, vad: energyVad });
}

export async function openWhisper(choice: ModelChoice): Promise<Transcribe> {
  const library = findLibrary(choice.dir);
  if (library === undefined) throw configError(`${choice.shownAs} ${NEEDS_LIBRARY}`);
  return loadWhisper(library, await fetchModel(choice), choice.language);
}

/** Downloads the models that the cases name before any call, where the progress can be seen. */
export async function fetchModels(cases: readonly Case[]): Promise<void> {
  for (const testCase of cases) {
    const model = valueAt(withTransportOverrides(testCase.written, testCase.transport), ['stt', 'model']);
    if (typeof model !== 'string') continue;
    const { language } = scenarioOf(testCase).caller;
    await fetchModel({ model, dir: testCase.dir, language, shownAs: 'stt.model' });
  }
}

/** Resolves to the model's folder. */
async function fetchModel({ model, dir, language, shownAs }: ModelChoice): Promise<string> {
  const source = modelSource(model, dir, language);
  if (typeof source === 'string') throw configError(`${shownAs} ${source}`);
  if ('folder' in source) return source.folder;
  const folder = join(cacheDir() ?? join(tmpdir(), 'audiosim'), 'models', source.hubId);
  if (missingFiles(folder).length === 0) return folder;
  const { downloadModel } = await import('./download.ts');
  await downloadModel(source.hubId, folder);
  return folder;
}
