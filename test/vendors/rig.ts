import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { createAgentVoice } from '../../src/call/agent-voice.ts';
import { StandInUsage } from '../../src/agents/remote/stand-in-usage.ts';
import { RemoteChat } from '../../src/agents/remote/chat.ts';
import { EventDeduper } from '../../src/agents/remote/event-deduper.ts';
import { randomStreams } from '../../src/clock/random.ts';
import { WallClock } from '../../src/clock/wall.ts';
import type { HostedCall } from '../../src/contracts/agent.ts';
import type { Parts } from '../../src/contracts/parts.ts';
import { energyVad } from '../../src/endpointing/energy-vad.ts';
import { messageOf } from '../../src/errors/errors.ts';
import { concat } from '../../src/pcm/frames.ts';
import { RealtimeModel } from '../../src/realtime/model.ts';
import { planParts } from '../../src/scenario/parts.ts';
import { scenario as schema } from '../../src/scenario/schema/scenario.ts';
import { createRecogniser } from '../../src/stt-fake/recogniser.ts';
import { Recorder } from '../../src/trace/recorder.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { type Host, startStandIns } from '../../src/vendors/server.ts';

/** The stand-ins over real parts, with no caller and no wire. */
export async function standIns(keys: object = {}, upstream: Host['upstream'] = () => undefined) {
  const scenario = schema.parse({
    stt: { latency: '20ms' },
    turns: [{ say: 'I need fifteen tickets' }],
    ...keys,
  });
  const { stt, tts: voice, llm } = scenario;
  if (stt === 'own' || voice === 'own' || llm === 'own') throw new Error('every part is a stand-in here');
  const clock = new WallClock();
  const trace = new Recorder(clock);
  const hearing = await createRecogniser(stt, {
    clock,
    trace,
    random: randomStreams(0, 'vendors'),
    language: 'en',
  });
  const plan = planParts(scenario);
  const call = { clock, trace, scenario, plan, emit: (event) => trace.emit(event) } as HostedCall;
  const usage = new StandInUsage(call, []);
  const deduper = new EventDeduper(call, usage);
  const chat = new RemoteChat(call, deduper);
  const problems: string[] = [];
  const warnings: string[] = [];
  const tts = createAgentVoice(voice, { clock, trace, lineFaults: () => undefined, onSpeech() {} });
  const parts = { stt: hearing.recogniser, tts, vad: energyVad } as Parts;
  const realtime = new RealtimeModel(
    { ...call, parts, fail: (error) => problems.push(messageOf(error)) },
    chat,
  );
  const server = await startStandIns({
    clock,
    stt: hearing.recogniser,
    tts,
    chat: (request) => chat.answer(request),
    realtime: () => realtime,
    upstream,
    onCalled: (called) => usage.note(called),
    onWarning: (text) => warnings.push(text),
    onProblem: (error) => problems.push(messageOf(error)),
  });
  onTestFinished(async () => {
    await server.close();
    clock.stop();
  });
  return {
    host: `127.0.0.1:${server.port}`,
    port: server.port,
    problems,
    warnings,
    deduper,
    transcribed: (transcript: string) => trace.emit({ event: 'transcript_final', role: 'user', transcript }),
    /** Asks our port as a redirected client of `host` would. */
    async post(host: string, path: string, body: object) {
      const sent = request({ host: '127.0.0.1', port: server.port, method: 'POST', path, headers: { host } });
      const [response] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
      return { status: response.statusCode, body: await json(response) };
    },
    events: (name: string) =>
      trace.entries.flatMap((entry) =>
        entry.kind === 'event' && entry.event.event === name ? [entry.event] : [],
      ),
    /** Primes the recogniser with the scenario's first line, and gives that line's audio. */
    say(): Int16Array {
      const utterance = speak([scenario.turns[0]!.say!], { voice: 'rms' });
      hearing.prime(1, scenario.turns[0]!, utterance);
      return concat([utterance.pcm, new Int16Array(3200)]);
    },
  };
}

export async function openSocket(url: string) {
  const socket = new WebSocket(url);
  const received: Record<string, unknown>[] = [];
  socket.on('message', (bytes: Buffer) =>
    received.push(JSON.parse(bytes.toString()) as Record<string, unknown>),
  );
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  return { socket, received, closed };
}
