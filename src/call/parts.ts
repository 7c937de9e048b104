import type { RenderedTurn } from '../caller/script.ts';
import type { Clock } from '../clock/clock.ts';
import type { Streams } from '../clock/random.ts';
import type { Parts } from '../contracts/parts.ts';
import { createVad } from '../endpointing/vad.ts';
import { configError } from '../errors/errors.ts';
import { createLlm } from '../llm-fake/scripted.ts';
import { createTools } from '../llm-fake/tools.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import { createRecogniser } from '../stt-fake/recogniser.ts';
import type { Recorder } from '../trace/recorder.ts';
import { createAgentVoice } from './agent-voice.ts';
import type { Ear } from './ear.ts';

interface PartsContext {
  readonly clock: Clock;
  readonly trace: Recorder;
  readonly random: Streams;
  readonly ear: Ear;
  /** The folder that the scenario's paths are relative to. */
  readonly dir: string;
  /** Ends the call as errored. */
  readonly fail: (error: unknown) => void;
  readonly endCall: (by: 'agent' | 'transfer') => void;
}

/** The fakes for one call, and the one way to tell them of a line, which the agent never gets. */
export async function createParts(
  { stt, tts, llm, tools, caller, endpointing }: Scenario,
  { clock, trace, random, ear, endCall, dir, fail }: PartsContext,
): Promise<{ parts: Parts; onLine: (line: RenderedTurn) => void }> {
  const context = { clock, trace, random, fail, language: caller.language };
  const isReal = stt !== 'own' && stt.model !== undefined;
  const real = isReal
    ? await (await import('../providers/whisper/whisper.ts')).createWhisper(stt, context, dir)
    : undefined;
  const hearing = stt === 'own' || isReal ? undefined : await createRecogniser(stt, context);
  let lineFaults: Turn['tts'];
  const onSpeech = ear.expect.bind(ear);

  const parts: Parts = {
    stt: (real ?? hearing)?.recogniser ?? { open: withheld('stt'), endOfTurn: withheld('stt') },
    tts:
      tts === 'own'
        ? { say: withheld('tts') }
        : createAgentVoice(tts, { clock, trace, onSpeech, lineFaults: () => lineFaults }),
    llm: llm === 'own' ? { greeting: undefined, respond: withheld('llm') } : createLlm(llm, { clock, trace }),
    tools: createTools(tools, { clock, trace, endCall }),
    vad: await createVad(endpointing.vad ?? 'energy', clock),
  };
  const onLine = ({ turn, line, utterance }: RenderedTurn) => {
    if (line.tts || utterance.words.length > 0) lineFaults = line.tts;
    if (line.phantom !== undefined) hearing?.phantom(turn, line.phantom);
    real?.setLine(turn, line.stt?.latency);
    if (utterance.words.length > 0) hearing?.prime(turn, line, utterance);
  };
  return { parts, onLine };
}

function withheld(part: string): () => never {
  return () => {
    throw configError(
      `the scenario says ${part}: own, but the agent used audiosim's: remove that key, or give the agent its own`,
    );
  };
}
