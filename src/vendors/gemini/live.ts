import { attempt } from '../../errors/errors.ts';
import { fromBytes, RATE_HZ, toBytes } from '../../pcm/frames.ts';
import { Resampler } from '../../pcm/resample.ts';
import { field, geminiDetection, geminiInterrupts } from '../../realtime/detection.ts';
import type { RealtimeEvent } from '../../realtime/messages.ts';
import type { RealtimeModel } from '../../realtime/model.ts';
import type { RealtimeSession } from '../../realtime/session.ts';
import { isMapping } from '../../scenario/merge.ts';
import { sampleRate } from '../messages.ts';
import type { Peer, RealtimeBacking, RealtimeProtocol } from '../protocol.ts';
import { listIn, resultText } from './fields.ts';

const OUTPUT_RATE_HZ = 24_000;
const INVALID_PAYLOAD = 1007;
const INTERNAL_ERROR = 1011;
const INVALID_ARGUMENT = 'Request contains an invalid argument.';
/** Nothing is counted, since nothing is billed. */
const USAGE = { promptTokenCount: 0, responseTokenCount: 0, totalTokenCount: 0 };

/** The API has no error message: it closes the socket, with `message` as the reason. */
class Invalid extends Error {
  readonly mistake: string;

  constructor(mistake: string, reason = INVALID_ARGUMENT) {
    super(reason);
    this.mistake = mistake;
  }
}

const textsIn = (content: unknown) =>
  listIn(content, 'parts').flatMap((part) => (field(part, 'text') as string | undefined) ?? []);

/** Gemini's `BidiGenerateContent`. */
export const live: RealtimeProtocol = (peer, _query, backing) => {
  const model = backing.realtime();
  let connection: Connection | undefined;
  return {
    onMessage(bytes) {
      const message = attempt((): unknown => JSON.parse(bytes.toString()));
      try {
        if (!isMapping(message))
          throw new Invalid('sent a message that is not JSON', 'Invalid JSON payload received.');
        if (Boolean(connection) === Boolean(message.setup))
          throw new Invalid('did not send setup first and once');
        if (connection) connection.take(message);
        else connection = new Connection(peer, message.setup, model, backing);
      } catch (error) {
        if (!(error instanceof Invalid)) throw error;
        const effect = `the agent ${error.mistake}, and Gemini Live closed the connection`;
        model.reject({ code: 'INVALID_ARGUMENT', message: error.message, effect, cause: 'vendor_error' });
        connection?.session.close();
        peer.close(INVALID_PAYLOAD, error.message);
      }
    },
    onClose: () => connection?.session.close(),
  };
};

class Connection {
  readonly session: RealtimeSession;
  readonly #peer: Peer;
  readonly #model: RealtimeModel;
  readonly #setup: unknown;
  readonly #nonBlocking: ReadonlySet<unknown>;
  /** The calls that the model's turn is waiting for. */
  readonly #awaited = new Set<string>();
  readonly #cancelled = new Set<unknown>();
  #resampler = new Resampler(RATE_HZ, OUTPUT_RATE_HZ);
  #isInModelTurn = false;
  #isInActivity = false;
  #awaitsHistory: boolean;

  constructor(peer: Peer, setup: unknown, model: RealtimeModel, backing: RealtimeBacking) {
    this.#peer = peer;
    this.#model = model;
    this.#setup = setup;
    const name = field(setup, 'model');
    const modalities = listIn(field(setup, 'generationConfig'), 'responseModalities');
    if (typeof name !== 'string') throw new Invalid('named no model in its setup');
    if (modalities.length > 1) throw new Invalid('asked for more than one response modality');
    const declared = listIn(setup, 'tools').flatMap((tool) => listIn(tool, 'functionDeclarations'));
    const nameOf = (tool: unknown) => String(field(tool, 'name'));
    const tools = declared.map(nameOf);
    const input = field(setup, 'realtimeInputConfig');
    this.#nonBlocking = new Set(
      declared.filter((tool) => field(tool, 'behavior') === 'NON_BLOCKING').map(nameOf),
    );
    this.#awaitsHistory = field(field(setup, 'historyConfig'), 'initialHistoryInClientContent') === true;
    this.session = model.open(
      {
        api: 'gemini',
        detection: geminiDetection(input),
        instructions: textsIn(field(setup, 'systemInstruction')).join('\n'),
        tools,
        speaks: modalities[0] !== 'TEXT',
        transcribes: field(setup, 'inputAudioTranscription') !== undefined,
        isTruncatedByAgent: false,
        awaitsPlayback: true,
      },
      (event) => this.#onEvent(event),
    );
    const options = { responseModalities: modalities, realtimeInputConfig: input };
    backing.onCalled({ part: 'llm', model: name, tools, options });
    this.#send({ setupComplete: {} });
  }

  take(message: unknown): void {
    const [content, input, results] = ['clientContent', 'realtimeInput', 'toolResponse'].map((name) =>
      field(message, name),
    );
    if (content) this.#takeContent(content);
    else if (input) this.#takeInput(input);
    else if (results) this.#takeResults(listIn(results, 'functionResponses'));
    else throw new Invalid('sent a message of no known kind');
  }

  #send(message: object): void {
    this.#peer.send(JSON.stringify(message));
  }

  #add(role: 'user' | 'assistant' | 'system', text: string): void {
    if (text.trim()) this.session.send({ kind: 'add', item: { id: this.#model.newId('item'), role, text } });
  }

  #takeContent(content: unknown): void {
    this.#interrupt();
    const isComplete = field(content, 'turnComplete') === true;
    // With no system role, a client prompts the model in either of the others, and may add a blank turn or a dot.
    const turns = listIn(content, 'turns').filter((turn) => /[^\s.]/.test(textsIn(turn).join('')));
    for (const turn of turns) {
      const text = textsIn(turn).join(' ');
      const isLast = isComplete && !this.#awaitsHistory && turn === turns.at(-1);
      if (field(turn, 'role') === 'model') this.#add(isLast ? 'system' : 'assistant', text);
      else this.#add(this.session.conversation.wasSaid(text) ? 'user' : 'system', text);
    }
    if (!isComplete) return;
    if (!this.#awaitsHistory) this.session.send({ kind: 'respond', ifBusy: 'replace' });
    this.#awaitsHistory = false;
  }

  #takeInput(input: unknown): void {
    const { session } = this;
    const isManual = session.settings.detection === null;
    const [starts, ends] = [field(input, 'activityStart'), field(input, 'activityEnd')];
    if ((starts || ends) && !isManual) {
      const reason =
        'Explicit activity control is not supported when automatic activity detection is enabled.';
      throw new Invalid('marked the activity itself, with automatic detection on', reason);
    }
    if (starts) {
      this.#isInActivity = true;
      if (geminiInterrupts(field(this.#setup, 'realtimeInputConfig'))) this.#interrupt();
    }
    for (const blob of [...listIn(input, 'audio'), ...listIn(input, 'mediaChunks')]) {
      const type = String(field(blob, 'mimeType'));
      if (/^(image|video)\//.test(type)) continue;
      const rate = sampleRate.safeParse(/rate=(\d+)/.exec(type)?.[1] ?? RATE_HZ);
      if (!type.startsWith('audio/pcm') || !rate.success)
        throw new Invalid(`sent audio as ${type.slice(0, 40)}, and not as audio/pcm`);
      const pcm = fromBytes(Buffer.from(String(field(blob, 'data')), 'base64'));
      if (!isManual || this.#isInActivity) session.push(pcm, rate.data);
    }
    if (ends && this.#isInActivity) {
      this.#isInActivity = false;
      if (session.hasAudio) session.send({ kind: 'commit' });
      session.send({ kind: 'respond', ifBusy: 'wait' });
    }
    if (field(input, 'audioStreamEnd')) session.endStream();
    const text = field(input, 'text');
    // A blank text is how clients prompt a model that has only been given history.
    if (typeof text !== 'string' || (!text.trim() && session.isResponding)) return;
    this.#interrupt();
    this.#add('user', text);
    session.send({ kind: 'respond', ifBusy: 'replace' });
  }

  #takeResults(results: readonly unknown[]): void {
    let wantsReply = false;
    for (const result of results) {
      const callId = field(result, 'id');
      if (typeof callId !== 'string') throw new Invalid("sent a tool's result without the id of its call");
      if (field(result, 'willContinue') === true || this.#cancelled.has(callId)) continue;
      const response = field(result, 'response');
      const isRejected = !this.#addResult(callId, resultText(response));
      const scheduling = field(result, 'scheduling') ?? field(response, 'scheduling');
      this.#awaited.delete(callId);
      if (scheduling === 'INTERRUPT') this.#interrupt();
      wantsReply ||= !isRejected && scheduling !== 'SILENT';
    }
    if (wantsReply && this.#awaited.size === 0) this.session.send({ kind: 'respond', ifBusy: 'wait' });
  }

  #addResult(callId: string, text: string): boolean {
    const item = { id: this.#model.newId('item'), role: 'tool_result', callId, text } as const;
    return this.session.send({ kind: 'add', item }) === undefined;
  }

  #interrupt(): void {
    if (!this.#isInModelTurn) return;
    this.#isInModelTurn = false;
    if (this.session.isResponding) this.session.send({ kind: 'cancel' });
    if (this.#awaited.size > 0) this.#send({ toolCallCancellation: { ids: [...this.#awaited] } });
    for (const id of this.#awaited) {
      this.#cancelled.add(id);
      this.#addResult(id, 'CANCELLED');
    }
    this.#awaited.clear();
    this.#send({ serverContent: { interrupted: true } });
    this.#completeTurn();
  }

  #completeTurn(): void {
    this.#isInModelTurn = false;
    this.#send({ serverContent: { turnComplete: true }, usageMetadata: USAGE });
  }

  #sendPart(part: object): void {
    this.#send({ serverContent: { modelTurn: { role: 'model', parts: [part] } } });
  }

  #sendAudio(pcm: Int16Array): void {
    const data = Buffer.from(toBytes(pcm)).toString('base64');
    if (data) this.#sendPart({ inlineData: { mimeType: `audio/pcm;rate=${OUTPUT_RATE_HZ}`, data } });
  }

  #onEvent(event: RealtimeEvent): void {
    const { detection, speaks } = this.session.settings;
    switch (event.kind) {
      case 'speech_started':
        if (detection?.interrupts) this.#interrupt();
        return;
      case 'transcribed':
        if (event.text) this.#send({ serverContent: { inputTranscription: { text: event.text } } });
        return;
      case 'response_started':
        this.#isInModelTurn = true;
        this.#resampler = new Resampler(RATE_HZ, OUTPUT_RATE_HZ);
        return;
      case 'text':
        if (!speaks) this.#sendPart({ text: event.text });
        else if (field(this.#setup, 'outputAudioTranscription'))
          this.#send({ serverContent: { outputTranscription: { text: event.text } } });
        return;
      case 'audio':
        return this.#sendAudio(this.#resampler.push(event.pcm));
      case 'message_done':
        if (!event.isWhole) return;
        this.#sendAudio(this.#resampler.flush());
        if (!event.callFollows) this.#send({ serverContent: { generationComplete: true } });
        return;
      case 'call': {
        const { callId: id, name } = event;
        if (!this.#nonBlocking.has(name)) this.#awaited.add(id);
        return this.#send({
          toolCall: { functionCalls: [{ id, name, args: JSON.parse(event.arguments) as unknown }] },
        });
      }
      case 'response_done':
        if (event.status === 'failed') this.#peer.close(INTERNAL_ERROR, 'Internal error encountered.');
        else if (event.status === 'completed' && this.#awaited.size === 0) this.#completeTurn();
    }
  }
}
