import { sleep } from '../../clock/clock.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { RecogniserStream, ToolOutcome } from '../../contracts/parts.ts';
import { AudiosimError, messageOf } from '../../errors/errors.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { rateConverter } from '../../pcm/rate-converter.ts';
import type { Lockstep } from './lockstep.ts';
import { decodePcm, encodePcm, type Handlers, type Ops } from './protocol.ts';

type PartOp = 'close' | Extract<keyof Ops, `${'stt' | 'vad' | 'tts' | 'llm' | 'tool'}.${string}`>;

/** Lets Python use the call's recogniser, VAD, voice, scripted LLM and tools. */
export function serveParts(call: HostedCall, python: Lockstep): Handlers<PartOp> {
  const { parts, clock } = call;
  const recognisers = new Map<number, RecogniserStream>();
  const detectors = new Map<number, (pcm: Int16Array, rateHz: number) => void>();
  const runningTools = new Map<number, (outcome: ToolOutcome) => Promise<unknown>>();

  return {
    close({ stream }) {
      recognisers.get(stream)?.close();
      recognisers.delete(stream);
      detectors.delete(stream);
    },

    'stt.open'({ stream }) {
      const recogniser = parts.stt.open((event) => {
        python.post({ op: 'event', stream, ...event, endOfTurn: parts.stt.endOfTurn() });
      });
      recognisers.set(stream, recogniser);
    },
    'stt.push': ({ stream, pcm, rateHz }) => recognisers.get(stream)?.push(decodePcm(pcm), rateHz),
    'stt.flush': ({ stream }) => recognisers.get(stream)?.flush(),

    'vad.open'({ stream, onset, silence, measures }) {
      const convert = rateConverter(RATE_HZ);
      let position = 0;
      let isSpeaking = false;
      const detector = parts.vad.open(
        (event) => {
          isSpeaking = event.kind === 'speech_started';
          python.post({ op: 'event', stream, ...event, position });
        },
        { onset, silence },
      );
      detectors.set(stream, (audio, rateHz) => {
        const pcm = convert(audio, rateHz);
        position += pcm.length;
        detector.push(pcm);
        // Nothing is sent between utterances, which saves a round trip a frame.
        if (!measures || !isSpeaking) return;
        python.post({ op: 'event', stream, kind: 'measured', position, quiet: detector.silenceDuration });
      });
    },
    'vad.push': ({ stream, pcm, rateHz }) => detectors.get(stream)?.(decodePcm(pcm), rateHz),

    async 'tts.say'({ text }) {
      const { pcm, words } = await parts.tts.say(text);
      return { pcm: encodePcm(pcm), words };
    },

    'llm.respond': ({ heard, outcomes }) => parts.llm.respond({ heard, outcomes }),
    'llm.prompt': ({ instructions, tools, messages }) =>
      call.trace.note({ note: 'llm_prompt', instructions, tools, messages }),
    async 'llm.greet'() {
      const { llm } = call.scenario;
      if (llm === 'own' || !llm.greeting) return { text: '' };
      await sleep(clock, llm.think);
      call.emit({ event: 'llm_text', text: llm.greeting });
      return { text: llm.greeting };
    },

    'tool.mock': (toolCall) => outcomeOf(parts.tools.call(toolCall)),
    'tool.begin'({ run, ...toolCall }) {
      const real = new Promise((resolve, reject) => {
        runningTools.set(run, (outcome) => {
          runningTools.delete(run);
          if ('error' in outcome) reject(new Error(outcome.error));
          else resolve(outcome.result);
          return recorded;
        });
      });
      const recorded = outcomeOf(parts.tools.call(toolCall, () => real));
    },
    'tool.end': ({ run, outcome }) =>
      runningTools
        .get(run)?.(outcome)
        .then(() => null),
  };
}

async function outcomeOf(running: Promise<unknown>): Promise<ToolOutcome> {
  try {
    return { result: (await running) ?? null };
  } catch (error) {
    if (error instanceof AudiosimError) throw error;
    return { error: messageOf(error) };
  }
}
