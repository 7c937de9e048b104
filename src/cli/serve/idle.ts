import { createAgentVoice } from '../../call/agent-voice.ts';
import { RemoteChat } from '../../agents/remote/chat.ts';
import { WallClock } from '../../clock/wall.ts';
import { configError, messageOf } from '../../errors/errors.ts';
import type { PartsPlan } from '../../scenario/parts.ts';
import { tts as ttsSchema } from '../../scenario/schema/tts.ts';
import { Recorder } from '../../trace/recorder.ts';
import type { Host } from '../../vendors/server.ts';

/** What answers while no call is under way. */
export function idleHost(plan: PartsPlan, upstream: Host['upstream'], tell: (text: string) => void): Host {
  const clock = new WallClock();
  const trace = new Recorder(clock);
  // Nothing is graded, so nothing is kept.
  trace.close('caller');
  const tts = plan.tts.kind === 'simulated' ? plan.tts.settings : ttsSchema.parse({});
  const chat = new RemoteChat({ clock, trace, plan });
  return {
    clock,
    stt: {
      open() {
        throw configError("audiosim transcribes only a scenario's caller, and no audiosim run is under way");
      },
      endOfTurn: () => 1,
    },
    tts: createAgentVoice(tts, { clock, trace, lineFaults: () => undefined, onSpeech() {} }),
    chat: (request) => chat.answer(request),
    realtime() {
      throw configError(
        "the realtime model hears only a scenario's caller, and no audiosim run is under way",
      );
    },
    upstream,
    onCalled() {},
    onWarning: tell,
    onProblem: (error) => tell(`turned the agent away: ${messageOf(error)}`),
  };
}
