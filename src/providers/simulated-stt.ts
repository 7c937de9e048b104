import { createRecogniser } from '../stt-fake/recogniser.ts';
import type { RecogniserProvider } from './provider.ts';

export const simulatedStt: RecogniserProvider = {
  takes: (model) => model === undefined,
  async open(settings, context) {
    const primed = await createRecogniser(settings, context);
    return {
      recogniser: primed.recogniser,
      onLine({ turn, line, utterance }) {
        if (line.phantom !== undefined) primed.phantom(turn, line.phantom);
        if (utterance.words.length > 0) primed.prime(turn, line, utterance);
      },
    };
  },
};
