import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Cancel } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import { agentError } from '../../errors/errors.ts';
import { trimPunctuation } from '../../text/words.ts';
import { idleTimer } from '../idle.ts';
import { checkMessage, optionsIn, parseMessage, sampleRate } from '../messages.ts';
import { Pauses, SHORTEST_PAUSE } from '../pauses.ts';
import type { StreamProtocol } from '../protocol.ts';
import { audioReader, CONFIDENCE, joinTranscripts, timesOf, type Transcript } from '../recognition.ts';
import { INTERNAL_ERROR, WHAT } from './errors.ts';

const IDLE_LIMIT_MS = 10_000;
/** How long words are held back for a final that may never come. */
const LONGEST_HOLD = fromMs(5000);

const milliseconds = z.coerce.number().min(0).max(60_000);
const settings = z.object({
  model: z.string().optional(),
  language: z.string().optional(),
  encoding: z.string().optional(),
  sample_rate: sampleRate.default(16_000),
  channels: z.coerce.number().int().min(1).max(8).default(1),
  interim_results: z.stringbool().default(false),
  vad_events: z.stringbool().default(false),
  endpointing: z.union([milliseconds, z.stringbool()]).default(true),
  utterance_end_ms: milliseconds.optional(),
});

const control = z.object({ type: z.enum(['KeepAlive', 'Finalize', 'CloseStream']) });

/** Deepgram's live transcription, `/v1/listen`. Words become final at a pause of `endpointing`, or at `Finalize`. */
export const deepgramListen: StreamProtocol = (peer, query, backing) => {
  const asked = checkMessage(Object.fromEntries(query), settings, WHAT);
  const keyterms = [...query.getAll('keyterm'), ...query.getAll('keywords')];
  const { model, language, endpointing, utterance_end_ms: utteranceEndMs } = asked;
  const options = optionsIn(query, ['model', 'language', 'keyterm', 'keywords']);
  backing.onCalled({ part: 'stt', model, language, keyterms, options });
  if (utteranceEndMs !== undefined && !asked.interim_results)
    backing.onWarning(
      'the agent sets utterance_end_ms without interim_results, so Deepgram sends no UtteranceEnd',
    );
  const read = audioReader(asked.encoding, asked.channels);
  const send = (message: object) => peer.send(JSON.stringify(message));
  const metadata = {
    request_id: randomUUID(),
    model_uuid: randomUUID(),
    model_info: { name: model ?? 'base', version: 'audiosim', arch: 'audiosim' },
  };
  const pauses = new Pauses();
  const endpoint = typeof endpointing === 'number' ? fromMs(endpointing) : 0;
  /** Recognised, and waiting for the endpoint. */
  let held: Transcript[] = [];
  let waits: Cancel[] = [];
  let sampleCount = 0;
  let isSpeaking = false;
  let owesFinalize = false;

  const sendResults = (heard: readonly Transcript[], isFinal: boolean) => {
    const now = fromMs((1000 * sampleCount) / asked.sample_rate);
    const whole = joinTranscripts(heard) ?? { text: '', start: now, end: now };
    const { start, duration, words } = timesOf(whole);
    const alternative = {
      transcript: whole.text,
      confidence: whole.text ? CONFIDENCE : 0,
      words: words.map((word) => ({
        ...word,
        word: trimPunctuation(word.word).toLowerCase(),
        punctuated_word: word.word,
      })),
    };
    send({
      type: 'Results',
      channel_index: [0, asked.channels],
      start,
      duration,
      is_final: isFinal,
      speech_final: isFinal && whole.text !== '' && endpointing !== false,
      from_finalize: isFinal && owesFinalize,
      channel: { alternatives: [alternative] },
      metadata,
    });
  };
  const release = () => {
    if (held.length === 0 && !owesFinalize) return;
    sendResults(held, true);
    held = [];
    isSpeaking = owesFinalize = false;
  };

  const stream = backing.stt.open((event) => {
    if (event.kind === 'disconnected') return peer.close(INTERNAL_ERROR, 'NET-0000');
    for (const cancel of waits) cancel();
    waits = [];
    if (asked.vad_events && !isSpeaking)
      send({ type: 'SpeechStarted', channel: [0, 1], timestamp: timesOf(event).start });
    isSpeaking = true;
    if (event.kind === 'interim') {
      if (asked.interim_results) sendResults([...held, event], false);
      return void waits.push(pauses.after(event.end, Math.max(endpoint, LONGEST_HOLD), release));
    }
    held.push(event);
    if (owesFinalize || endpoint <= SHORTEST_PAUSE) release();
    else waits.push(pauses.after(event.end, endpoint, release));
    if (utteranceEndMs === undefined || !asked.interim_results) return;
    const { start, duration } = timesOf(event);
    const endUtterance = () => {
      release();
      send({ type: 'UtteranceEnd', channel: [0, 1], last_word_end: start + duration });
    };
    waits.push(pauses.after(event.end, fromMs(utteranceEndMs), endUtterance));
  });

  const idle = idleTimer(backing.clock, IDLE_LIMIT_MS, () => {
    peer.close(
      INTERNAL_ERROR,
      'Deepgram did not receive audio data or a text message within the timeout window. See https://dpgr.am/net0001',
    );
    const text = `the agent sent ${WHAT} no audio and no KeepAlive for 10 s, so it closed the stream with NET-0001, as Deepgram does`;
    // Before the first audio, the wait may have been for the call to start.
    if (sampleCount > 0) backing.onProblem(agentError(text));
    else backing.onWarning(text);
  });

  const finalize = async () => {
    owesFinalize = true;
    await stream.flush();
    release();
  };
  const closeStream = async () => {
    idle.stop();
    await stream.flush();
    release();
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
    idle.touch();
    if (isBinary && bytes.length > 0) {
      const pcm = read(bytes);
      sampleCount += pcm.length;
      stream.push(pcm, asked.sample_rate);
      return pauses.push(pcm, asked.sample_rate);
    }
    // An empty binary message is the older way to close a stream.
    const { type } = isBinary ? { type: 'CloseStream' } : parseMessage(bytes, control, WHAT);
    if (type === 'Finalize') void finalize();
    if (type === 'CloseStream') void closeStream();
  };
  const onClose = () => {
    idle.stop();
    stream.close();
  };
  return { onMessage, onClose };
};
