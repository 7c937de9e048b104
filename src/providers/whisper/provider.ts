import { energyVad } from '../../endpointing/energy-vad.ts';
import type { Path } from '../../scenario/merge.ts';
import type { Turn } from '../../scenario/schema/turn.ts';
import type { RecogniserProvider } from '../provider.ts';
import { findLibrary, NEEDS_LIBRARY } from './library.ts';
import { modelSource } from './model.ts';

const shownAs = 'stt.model';

export const whisper: RecogniserProvider = {
  takes: () => true,
  problems(settings, { turns, caller }, dir) {
    const scripted: Path[] = [
      ...faultsIn(settings).map((key) => ['stt', key]),
      ...(settings.error_rate > 0 ? [['stt', 'error_rate']] : []),
      ...(settings.mishear.length > 0 ? [['stt', 'mishear']] : []),
      ...turns.flatMap((line, index) => [
        ...faultsIn(line.stt ?? {}).map((key) => ['turns', index, 'stt', key]),
        ...(['mishear', 'phantom', 'end_of_turn'] as const)
          .filter((key) => line[key] !== undefined)
          .map((key) => ['turns', index, key]),
      ]),
    ];
    const source = modelSource(settings.model!, dir, caller.language);
    const messages = [
      ...(typeof source === 'string' ? [source] : []),
      ...(findLibrary(dir) === undefined ? [NEEDS_LIBRARY] : []),
    ];
    return [
      ...scripted.map((path) => ({
        path,
        message: 'needs the scripted recogniser, but stt.model names a real one: remove one of the two',
      })),
      ...messages.map((message) => ({ path: ['stt', 'model'], message })),
    ];
  },
  fetch: async ({ model }, context) =>
    (await import('./whisper.ts')).fetchModel({ ...context, model: model!, shownAs }),
  async open(settings, context) {
    const { openWhisper } = await import('./whisper.ts');
    const { whisperRecogniser } = await import('./recogniser.ts');
    const transcribe = await openWhisper({ ...context, model: settings.model!, shownAs });
    const real = whisperRecogniser(settings, context, { transcribe, vad: energyVad });
    return { recogniser: real.recogniser, onLine: ({ turn, line }) => real.setLine(turn, line.stt?.latency) };
  },
};

/** A real recogniser already does what `normal`, `0`, `false` and `interims: none` ask. */
function faultsIn(settings: NonNullable<Turn['stt']>): string[] {
  return (['late', 'finals', 'interims', 'stall', 'disconnect'] as const).filter((key) => {
    const value = settings[key];
    return value && value !== 'normal' && value !== 'none';
  });
}
