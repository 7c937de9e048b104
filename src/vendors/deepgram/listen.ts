import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Cancel } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import type { RecogniserEvent } from '../../contracts/parts.ts';
import { trimPunctuation } from '../../text/words.ts';
import type { StreamProtocol } from '../protocol.ts';
import { checkMessage, optionsIn, parseMessage, sampleRate } from '../messages.ts';
import { audioReader, CONFIDENCE, timesOf } from '../recognition.ts';

const WHAT = "Deepgram's stand-in";
/** How Deepgram closes a stream that has failed on its side. */
const INTERNAL_ERROR = 1011;

const settings = z.object({
  model: z.string().optional(),
  language: z.string().optional(),
  encoding: z.string().optional(),
  sample_rate: sampleRate.default(16_000),
  channels: z.coerce.number().int().min(1).max(8).default(1),
  interim_results: z.stringbool().default(false),
  vad_events: z.stringbool().default(false),
  utterance_end_ms: z.coerce.number().min(0).max(60_000).optional(),
});

const control = z.object({ type: z.enum(['KeepAlive', 'Finalize', 'CloseStream']) });

/** Deepgram's live transcription, `/v1/listen`. */
export const deepgramListen: StreamProtocol = (peer, query, backing) => {
  const asked = checkMessage(Object.fromEntries(query), settings, WHAT);
  const keyterms = [...query.getAll('keyterm'), ...query.getAll('keywords')];
  const { model, language } = asked;
  backing.onCalled({
    part: 'stt',
    model,
    language,
    keyterms,
    options: optionsIn(query, ['model', 'language', 'keyterm', 'keywords']),
  });
  const read = audioReader(asked.encoding, asked.channels);
  const send = (message: object) => peer.send(JSON.stringify(message));
  const metadata = {
    request_id: randomUUID(),
    model_uuid: randomUUID(),
    model_info: { name: asked.model ?? 'base', version: 'audiosim', arch: 'audiosim' },
  };
  let sampleCount = 0;
  let isSpeaking = false;
  let owesFinalize = false;
  let cancelUtteranceEnd: Cancel | undefined;

  const sendResults = (transcript: string, times: ReturnType<typeof timesOf>, isFinal: boolean) => {
    const words = times.words.map((word) => ({
      ...word,
      word: trimPunctuation(word.word).toLowerCase(),
      punctuated_word: word.word,
    }));
    send({
      type: 'Results',
      channel_index: [0, asked.channels],
      start: times.start,
      duration: times.duration,
      is_final: isFinal,
      speech_final: isFinal && transcript !== '',
      from_finalize: isFinal && owesFinalize,
      channel: { alternatives: [{ transcript, confidence: transcript ? CONFIDENCE : 0, words }] },
      metadata,
    });
    if (isFinal) owesFinalize = false;
  };

  const stream = backing.stt.open((event: RecogniserEvent) => {
    if (event.kind === 'disconnected') return peer.close(INTERNAL_ERROR, 'NET-0000');
    const times = timesOf(event);
    const isFinal = event.kind === 'final';
    if (asked.vad_events && !isSpeaking)
      send({ type: 'SpeechStarted', channel: [0, 1], timestamp: times.start });
    isSpeaking = !isFinal;
    if (isFinal || asked.interim_results) sendResults(event.text, times, isFinal);
    cancelUtteranceEnd?.();
    if (!isFinal || asked.utterance_end_ms === undefined) return;
    const ended = { type: 'UtteranceEnd', channel: [0, 1], last_word_end: times.start + times.duration };
    const quietMs = 1000 * (sampleCount / asked.sample_rate - ended.last_word_end);
    const due = backing.clock.now() + fromMs(asked.utterance_end_ms - quietMs);
    cancelUtteranceEnd = backing.clock.at(due, () => send(ended));
  });

  const finalize = async () => {
    owesFinalize = true;
    await stream.flush();
    if (owesFinalize)
      sendResults('', { start: sampleCount / asked.sample_rate, duration: 0, words: [] }, true);
  };
  const closeStream = async () => {
    await stream.flush();
    send({
      type: 'Metadata',
      transaction_key: 'deprecated',
      request_id: metadata.request_id,
      sha256: '',
      created: new Date().toISOString(),
      duration: sampleCount / asked.sample_rate,
      channels: asked.channels,
    });
    peer.close(1000);
  };
  const onMessage = (bytes: Buffer, isBinary: boolean) => {
    if (isBinary && bytes.length > 0) {
      const pcm = read(bytes);
      sampleCount += pcm.length;
      return stream.push(pcm, asked.sample_rate);
    }
    // An empty binary message is the older way to close a stream.
    const { type } = isBinary ? { type: 'CloseStream' } : parseMessage(bytes, control, WHAT);
    if (type === 'Finalize') void finalize();
    if (type === 'CloseStream') void closeStream();
  };
  const onClose = () => {
    cancelUtteranceEnd?.();
    stream.close();
  };
  return { onMessage, onClose };
};
