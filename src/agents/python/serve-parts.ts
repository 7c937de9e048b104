import type { HostedCall } from '../../contracts/agent.ts';
import type { RecogniserStream, ToolOutcome } from '../../contracts/parts.ts';
import { AudiosimError, messageOf } from '../../errors/errors.ts';
import type { Dialogue } from '../../llm-fake/dialogue.ts';
import { notePrompt } from '../../llm-fake/prompt.ts';
import { failing } from '../../llm-fake/tool-failures.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { rateConverter } from '../../pcm/rate-converter.ts';
import { resample } from '../../pcm/resample.ts';
import type { Lockstep } from './lockstep.ts';
import { decodePcm, encodePcm, type Handlers, type Ops } from './protocol.ts';

type PartOp = 'close' | Extract<keyof Ops, `${'stt' | 'vad' | 'tts' | 'llm' | 'tool'}.${string}`>;

/** Lets Python use the call's recogniser, VAD, voice, scripted LLM and tools. */
export function serveParts(call: HostedCall, python: Lockstep, dialogue: Dialogue): Handlers<PartOp> {
  const { parts } = call;
  const llmRequests = new Map<number, AbortController>();
  const recognisers = new Map<number, RecogniserStream>();
  const detectors = new Map<number, (pcm: Int16Array, rateHz: number) => void>();
  const runningTools = new Map<number, (outcome: Ops['tool.end']['outcome']) => Promise<unknown>>();
  const runningMocks = new Map<number, AbortController>();

  return {
    close({ stream }) {
      recognisers.get(stream)?.close();
      recognisers.delete(stream);
      detectors.delete(stream);
      llmRequests.get(stream)?.abort();
      llmRequests.delete(stream);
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

    async 'tts.say'({ text, rateHz = RATE_HZ }) {
      const { pcm, words } = await parts.tts.say(text);
      return { pcm: encodePcm(resample(pcm, RATE_HZ, rateHz)), words };
    },

    'llm.answer'({ stream, streams, ...asked }) {
      const cancel = new AbortController();
      llmRequests.set(stream, cancel);
      const onText = streams ? (text: string) => python.post({ op: 'event', stream, text }) : undefined;
      return dialogue.answer({ ...asked, onText, signal: cancel.signal });
    },
    'llm.prompt': (prompt) => notePrompt(call.trace, prompt),

    'tool.mock'({ run, ...toolCall }) {
      const cancelled = new AbortController();
      runningMocks.set(run, cancelled);
      return outcomeOf(parts.tools.call(toolCall, undefined, cancelled.signal)).finally(() =>
        runningMocks.delete(run),
      );
    },
    'tool.cancel': ({ run }) => runningMocks.get(run)?.abort(),
    'tool.begin'({ run, ...toolCall }) {
      const real = new Promise((resolve, reject) => {
        runningTools.set(run, (outcome) => {
          runningTools.delete(run);
          if ('error' in outcome) reject(failing(outcome.failure, new Error(outcome.error)));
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
