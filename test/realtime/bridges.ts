import type {
  RealtimeClientEvent,
  RealtimeServerEvent,
  RealtimeSessionCreateRequest,
} from 'openai/resources/realtime/realtime';
import { toMs } from '../../src/clock/samples.ts';
import type { HostedAgent, HostedCall } from '../../src/contracts/agent.ts';
import type { Line } from '../../src/contracts/line.ts';
import { Dialogue } from '../../src/llm-fake/dialogue.ts';
import { fromBytes, toBytes } from '../../src/pcm/frames.ts';
import { decodeAlaw, encodeAlaw } from '../../src/pcm/g711.ts';
import { rateConverter } from '../../src/pcm/rate-converter.ts';
import { RealtimeModel } from '../../src/realtime/model.ts';
import { live } from '../../src/vendors/gemini/live.ts';
import { realtime } from '../../src/vendors/openai/realtime.ts';
import { play } from '../support/play.ts';

export const STORY = 'Once upon a time there was a very long story that went on and on for ever and ever.';
export const RULES = [
  {
    when: '{count:number} tickets',
    call: { name: 'reserve', args: { count: '{count}' } },
    say: 'Reference {result.reference}.',
  },
  { when: 'story', say: STORY },
  { when: 'stop', say: 'Stopping.' },
];
export const BARGE_IN = [
  { say: 'Tell me a story' },
  { say: 'Please stop now', start: { after: 'agent_speaking', by: '1s' }, expect: { barge_in: 'yields' } },
];

const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

/** Connects to a protocol with no socket between. Like a socket, it delivers nothing from inside a send. */
function connect<Received>(protocol: typeof live, call: HostedCall, take: (message: Received) => void) {
  const model = new RealtimeModel(call, new Dialogue(call));
  const soon = (message: object) => void call.clock.at(call.clock.now(), () => take(message as Received));
  const peer = {
    send: (message: string | Uint8Array) => soon(JSON.parse(String(message)) as object),
    close: (code: number, reason?: string) => soon({ code, reason }),
  };
  const far = protocol(peer, new URLSearchParams(), { realtime: () => model, onCalled() {} });
  return (message: object) => far.onMessage(Buffer.from(JSON.stringify(message)), false);
}

async function playWith(scenario: object, start: (line: Line, call: HostedCall) => void) {
  const agent: HostedAgent = {
    async start(line, call) {
      start(line, call);
      return { observes: ['transcripts', 'commits', 'tools'], stop: async () => ({}) };
    },
  };
  const tools = { reserve: { returns: { reference: 'A7' } } };
  const result = await play(
    { first_speaker: 'caller', llm: { rules: RULES }, tools, ...scenario },
    { agent },
  );
  return { ...result, failed: result.checks.filter(({ status }) => status === 'failed') };
}

export interface Bridge {
  input?: NonNullable<RealtimeSessionCreateRequest['audio']>['input'];
  isAlaw?: boolean;
  /** Where it truncates a reply of which this much was played. Nothing, to forget. */
  truncateAt?: (playedMs: number) => number | undefined;
  /** Runs on each event, before the bridge's own handling. */
  on?: (event: RealtimeServerEvent, send: (event: object) => void, call: HostedCall) => void;
}

/** Calls a bridge between the line and OpenAI Realtime. */
export async function callOpenAi(
  scenario: object,
  { input, isAlaw, truncateAt = (ms) => ms, on }: Bridge = {},
) {
  const received: (RealtimeServerEvent & { atMs: number })[] = [];
  const format = isAlaw ? ({ type: 'audio/pcma' } as const) : ({ type: 'audio/pcm', rate: 24_000 } as const);
  const [rateHz, encode, decode] = isAlaw ? [8000, encodeAlaw, decodeAlaw] : [24_000, toBytes, fromBytes];
  const result = await playWith(scenario, (line, call) => {
    let playing: { item: string; sinceMs: number; lengthMs: number } | undefined;
    const send: (event: RealtimeClientEvent) => void = connect<RealtimeServerEvent>(
      realtime,
      call,
      (event) => {
        const atMs = toMs(call.clock.now());
        received.push({ ...event, atMs });
        on?.(event, send as (event: object) => void, call);
        if (event.type === 'response.output_audio.delta') {
          const pcm = decode(Buffer.from(event.delta, 'base64'));
          if (playing?.item !== event.item_id) playing = { item: event.item_id, sinceMs: atMs, lengthMs: 0 };
          playing.lengthMs += (pcm.length * 1000) / rateHz;
          line.send({ kind: 'audio', pcm, rateHz });
        } else if (event.type === 'input_audio_buffer.speech_started') {
          if (
            !playing ||
            atMs > playing.sinceMs + playing.lengthMs ||
            input?.turn_detection?.interrupt_response === false
          )
            return;
          line.send({ kind: 'clear' });
          const end = truncateAt(atMs - playing.sinceMs);
          if (end !== undefined)
            send({
              type: 'conversation.item.truncate',
              item_id: playing.item,
              content_index: 0,
              audio_end_ms: end,
            });
          playing = undefined;
        } else if (event.type === 'response.function_call_arguments.done') {
          const args = JSON.parse(event.arguments) as Record<string, unknown>;
          void call.parts.tools.call({ name: event.name, arguments: args }).then((output) => {
            const item = {
              type: 'function_call_output',
              call_id: event.call_id,
              output: JSON.stringify(output),
            } as const;
            send({ type: 'conversation.item.create', item });
            send({ type: 'response.create' });
          });
        }
      },
    );
    const audio = { input: { format, transcription: { model: 'whisper-1' }, ...input }, output: { format } };
    send({
      type: 'session.update',
      session: { type: 'realtime', audio, tools: [{ type: 'function', name: 'reserve' }] },
    });
    const convert = rateConverter(rateHz);
    line.onPacket((packet) => {
      if (packet.kind === 'audio')
        send({
          type: 'input_audio_buffer.append',
          audio: base64(encode(convert(packet.pcm, packet.rateHz))),
        });
    });
  });
  const events = <Type extends RealtimeServerEvent['type']>(type: Type) =>
    received.filter((event): event is Extract<typeof event, { type: Type }> => event.type === type);
  return { ...result, events };
}

interface LiveMessage {
  serverContent?: { interrupted?: true; modelTurn?: { parts: { inlineData: { data: string } }[] } };
  toolCall?: { functionCalls: { id: string; name: string; args: Record<string, unknown> }[] };
}

/** Calls a bridge between the line and Gemini Live. `then` is sent after the setup. */
export async function callGemini(scenario: object, setup: object = {}, then?: object) {
  const received: (LiveMessage & { atMs: number })[] = [];
  const result = await playWith(scenario, (line, call) => {
    const send = connect<LiveMessage>(live, call, (message) => {
      const { serverContent, toolCall } = message;
      received.push({ ...message, atMs: toMs(call.clock.now()) });
      if (serverContent?.interrupted) line.send({ kind: 'clear' });
      for (const { inlineData } of serverContent?.modelTurn?.parts ?? [])
        line.send({ kind: 'audio', pcm: fromBytes(Buffer.from(inlineData.data, 'base64')), rateHz: 24_000 });
      for (const { id, name, args } of toolCall?.functionCalls ?? [])
        void call.parts.tools
          .call({ name, arguments: args })
          .then((output) =>
            send({ toolResponse: { functionResponses: [{ id, name, response: { output } }] } }),
          );
    });
    send({
      setup: { model: 'models/live', tools: [{ functionDeclarations: [{ name: 'reserve' }] }], ...setup },
    });
    if (then) send(then);
    line.onPacket((packet) => {
      if (packet.kind === 'audio')
        send({
          realtimeInput: {
            audio: { data: base64(toBytes(packet.pcm)), mimeType: `audio/pcm;rate=${packet.rateHz}` },
          },
        });
    });
  });
  return { ...result, received };
}
