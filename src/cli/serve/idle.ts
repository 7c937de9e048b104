import { createAgentVoice } from '../../call/agent-voice.ts';
import { Chat } from '../../agents/remote/chat.ts';
import { WallClock } from '../../clock/wall.ts';
import { configError, messageOf } from '../../errors/errors.ts';
import { createLlm } from '../../llm-fake/scripted.ts';
import { llm as llmSchema } from '../../scenario/schema/llm.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { tts as ttsSchema } from '../../scenario/schema/tts.ts';
import { Recorder } from '../../trace/recorder.ts';
import type { Backing } from '../../vendors/backing.ts';

type Settings = Partial<Pick<Scenario, 'llm' | 'tts'>>;

/** What answers while no call is under way. */
export function idleBacking(
  settings: Settings,
  upstream: Backing['upstream'],
  tell: (text: string) => void,
): Backing {
  const clock = new WallClock();
  const trace = new Recorder(clock);
  // Nothing is graded, so nothing is kept.
  trace.close('caller');
  const llm = typeof settings.llm === 'object' ? settings.llm : llmSchema.parse({});
  const tts = typeof settings.tts === 'object' ? settings.tts : ttsSchema.parse({});
  const chat = new Chat(
    { clock, trace, scenario: { llm }, parts: { llm: createLlm(llm, { clock, trace }) } },
    {
      callerHasBegun: true,
      wireShows: () => false,
      turnReachedLlm() {},
      toolAskedFor() {},
      toolAnswered() {},
      outcomeOf: () => undefined,
    },
  );
  return {
    stt: {
      open() {
        throw configError("audiosim transcribes only a scenario's caller, and no audiosim run is under way");
      },
    },
    tts: createAgentVoice(tts, { clock, trace, lineFaults: () => undefined, onSpeech() {} }),
    chat: (request) => chat.answer(request),
    upstream,
    onCalled() {},
    onProblem: (error) => tell(`turned the agent away: ${messageOf(error)}`),
  };
}
