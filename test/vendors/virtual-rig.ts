import { createAgentVoice } from '../../src/call/agent-voice.ts';
import { randomStreams } from '../../src/clock/random.ts';
import { fromMs, toMs } from '../../src/clock/samples.ts';
import { VirtualClock } from '../../src/clock/virtual.ts';
import type { SpeechPart } from '../../src/contracts/speech.ts';
import { messageOf } from '../../src/errors/errors.ts';
import { Dialogue } from '../../src/llm-fake/dialogue.ts';
import { concat, toBytes } from '../../src/pcm/frames.ts';
import { planParts } from '../../src/scenario/parts.ts';
import { scenario as schema } from '../../src/scenario/schema/scenario.ts';
import { createRecogniser } from '../../src/stt-fake/recogniser.ts';
import { Recorder } from '../../src/trace/recorder.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import type { Backing, StreamProtocol } from '../../src/vendors/protocol.ts';

const FRAME = fromMs(20);

export type Sent = Record<string, unknown> & { atMs: number };

/** Real parts on the virtual clock, for a protocol with no socket around it. */
export async function withNoSocket(keys: object = {}) {
  const scenario = schema.parse({ turns: [{ say: 'Hello' }], ...keys });
  const { stt, tts } = scenario;
  if (stt === 'own' || tts === 'own') throw new Error('every part is a stand-in here');
  const clock = new VirtualClock();
  const trace = new Recorder(clock);
  const hearing = await createRecogniser(stt, {
    clock,
    trace,
    random: randomStreams(0, 'vendors'),
    language: 'en',
  });
  const dialogue = new Dialogue({ clock, trace, plan: planParts(scenario) });
  const problems: string[] = [];
  const warnings: string[] = [];
  const backing: Backing = {
    clock,
    stt: hearing.recogniser,
    tts: createAgentVoice(tts, { clock, trace, lineFaults: () => undefined, onSpeech() {} }),
    chat: (request) => dialogue.answer(request),
    realtime() {
      throw new Error('a realtime model needs a whole call');
    },
    onCalled() {},
    onProblem: (error) => problems.push(messageOf(error)),
    onWarning: (text) => warnings.push(text),
  };
  const wait = async (ms: number) => {
    for (const end = clock.now() + fromMs(ms); clock.now() < end; ) {
      await new Promise(setImmediate);
      await clock.advance(Math.min(end, clock.now() + fromMs(100)));
    }
    await new Promise(setImmediate);
  };

  function open(protocol: StreamProtocol, query = '') {
    const sent: Sent[] = [];
    const note = (message: object) => void sent.push({ ...message, atMs: toMs(clock.now()) });
    const peer = {
      send: (data: string | Uint8Array) =>
        note(typeof data === 'string' ? (JSON.parse(data) as object) : { type: 'audio' }),
      close: (code: number, reason?: string) => note({ type: 'closed', code, reason }),
    };
    const stream = protocol(peer, new URLSearchParams(query), backing);
    return {
      sent,
      send: (message: object) => stream.onMessage(Buffer.from(JSON.stringify(message)), false),
      /** Streams the scenario's first line as these parts, and then silence. Gives when each word ended, in ms. */
      say: async (parts: SpeechPart[], silenceMs: number): Promise<number[]> => {
        const utterance = speak(parts, { voice: 'rms' });
        hearing.prime(1, scenario.turns[0]!, utterance);
        const audio = concat([utterance.pcm, new Int16Array(fromMs(silenceMs))]);
        for (let at = 0; at < audio.length; at += FRAME) {
          await clock.advance(clock.now() + FRAME);
          stream.onMessage(Buffer.from(toBytes(audio.subarray(at, at + FRAME))), true);
        }
        return utterance.words.map(({ end }) => toMs(end));
      },
    };
  }
  return { clock, backing, problems, warnings, open, wait };
}
