import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { agentError } from '../../errors/errors.ts';
import type { StreamProtocol } from '../protocol.ts';
import { checkMessage, parseMessage, sampleRate } from '../messages.ts';
import { audioReader, CONFIDENCE, timesOf } from '../recognition.ts';

const WHAT = "LiveKit Inference's stand-in recogniser";
const INTERNAL_ERROR = 1011;
/** What each provider behind the gateway calls them. */
const KEYTERM_KEYS = ['keyterm', 'keyterms', 'keyterms_prompt', 'keywords', 'additional_vocab'];

const choices = z.object({
  model: z.string().optional(),
  language: z.string().optional(),
  extra: z.record(z.string(), z.unknown()).optional(),
});
const envelope = z.looseObject({ type: z.string() });
const create = z.object({
  model: z.string().optional(),
  settings: choices.extend({ sample_rate: sampleRate, encoding: z.string() }),
});
const update = z.object({ settings: choices });
const input = z.object({ audio: z.base64() });

/** LiveKit Inference's `/v1/stt`. */
export const inferenceStt: StreamProtocol = (peer, query, backing) => {
  const session_id = randomUUID();
  const send = (type: string, fields?: object) => peer.send(JSON.stringify({ type, session_id, ...fields }));
  let chosen: z.output<typeof choices> = { model: query.get('model') ?? undefined };
  let push: ((bytes: Buffer) => void) | undefined;
  let isSpeaking = false;

  const stream = backing.stt.open((event) => {
    if (event.kind === 'disconnected') return peer.close(INTERNAL_ERROR);
    if (!isSpeaking) send('start_of_speech');
    isSpeaking = event.kind !== 'final';
    const { text: transcript, language } = event;
    send(`${event.isEager ? 'preflight' : event.kind}_transcript`, {
      transcript,
      language,
      confidence: CONFIDENCE,
      ...timesOf(event),
    });
  });

  const choose = ({ model = chosen.model, language = chosen.language, extra }: typeof chosen) => {
    const options = { ...chosen.extra, ...extra };
    chosen = { model, language, extra: options };
    const keyterms = KEYTERM_KEYS.flatMap((key) => [options[key] ?? []].flat().map(termOf));
    backing.onCalled({ part: 'stt', model, language, keyterms, options });
  };

  const onMessage = (bytes: Buffer) => {
    const message = parseMessage(bytes, envelope, WHAT);
    if (message.type === 'session.create') {
      const { model, settings } = checkMessage(message, create, WHAT);
      choose({ ...settings, model });
      const read = audioReader(settings.encoding, 1);
      push = (audio) => stream.push(read(audio), settings.sample_rate);
      send('session.created');
    } else if (message.type === 'input_audio') {
      if (!push) throw agentError(`the agent sent ${WHAT} audio before session.create`);
      push(Buffer.from(checkMessage(message, input, WHAT).audio, 'base64'));
    } else if (message.type === 'session.update') {
      choose(checkMessage(message, update, WHAT).settings);
      send('session.updated');
    } else if (message.type === 'session.finalize') {
      void stream.flush().then(() => send('session.finalized'));
    } else if (message.type === 'session.close') {
      // With no session.closed, which can crash the Node SDK: it has stopped reading by now.
      peer.close(1000);
    }
  };
  return { onMessage, onClose: () => stream.close() };
};

/** A term is text, a pair with its boost, or Speechmatics's `{ content }`. */
function termOf(term: unknown): string {
  if (Array.isArray(term)) return term.join(':');
  return String(typeof term === 'object' && term !== null && 'content' in term ? term.content : term);
}
