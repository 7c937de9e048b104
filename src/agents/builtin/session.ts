import { sleep } from '../../clock/clock.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Line, Packet } from '../../contracts/line.ts';
import type { VadEvent, VadStream } from '../../contracts/parts.ts';
import { Endpointer } from '../../endpointing/endpointer.ts';
import { Interruption } from '../../endpointing/interruption.ts';
import { turnTakingOf } from '../../endpointing/profiles.ts';
import { FRAME_SAMPLES } from '../../pcm/frames.ts';
import { joinWords } from '../../text/words.ts';
import type { AgentState, CommitReason } from '../../trace/events.ts';
import { Alarm } from '../../clock/alarm.ts';
import { Inbound } from './inbound.ts';
import { Keypad } from './keypad.ts';
import { Recognition, type Transcript } from './recognition.ts';
import { Replies } from './replies.ts';
import { SoundLog } from './sound-log.ts';
import { Speaker } from './speaker.ts';
import { TurnText } from './turn-text.ts';

const REPROMPT = 'Sorry, I did not catch that. Could you say it again?';
/** A shorter sound with no words is a click, and is not asked about. */
const LEAST_SPEECH = fromMs(150);
/** An agent that hears its own echo would otherwise ask for ever. */
const MAX_REPROMPTS = 3;
const FLUSH_LIMIT = fromMs(3000);

/** One call of the built-in agent: who has the floor, and when a turn ends. */
export class Session {
  readonly #call: HostedCall;
  readonly #inbound: Inbound;
  readonly #keypad: Keypad;
  readonly #vad: VadStream;
  readonly #sounds = new SoundLog();
  readonly #recognition: Recognition;
  readonly #text = new TurnText();
  readonly #endpointer: Endpointer;
  readonly #interruption: Interruption;
  readonly #speaker: Speaker;
  readonly #replies: Replies;
  readonly #turnAlarm: Alarm;
  readonly #floorAlarm: Alarm;
  /** The caller's latest speech. It is `aside` if it began while a reply was under way. */
  #speech = { start: 0, aside: false };
  /** The caller spoke to an agent that was listening, or cut it off, and is owed an answer. */
  #answerOwed = false;
  #endedOverReply = false;
  #reprompts = 0;
  #closing: Promise<void> | undefined;
  #closed = false;

  constructor(line: Line, call: HostedCall) {
    const settings = turnTakingOf(call.scenario);
    const update = () => this.#update();
    this.#call = call;
    call.trace.note({
      note: 'turn_taking',
      minDelay: settings.minDelay,
      maxDelay: settings.maxDelay,
      minWords: settings.minWords,
    });
    const { llm } = call.plan;
    const called =
      llm.kind === 'kept' ? [] : llm.settings.rules.flatMap((rule) => rule.call.map(({ name }) => name));
    call.trace.note({ note: 'tools_known', names: [...Object.keys(call.scenario.tools), ...called] });
    this.#endpointer = new Endpointer(settings);
    this.#interruption = new Interruption(settings);
    this.#speaker = new Speaker(line, call, update);
    this.#replies = new Replies(call, this.#speaker, update);
    this.#turnAlarm = new Alarm(call.clock, () => this.#endTurn());
    this.#floorAlarm = new Alarm(call.clock, () => this.#takeFloor());
    this.#keypad = new Keypad(call, (digits) => this.#commit(digits, 'dtmf'));
    this.#recognition = new Recognition(call, (transcript) => this.#onTranscript(transcript));
    this.#vad = call.parts.vad.open((event) => this.#onVad(event), {
      onset: settings.vadOnset,
      silence: settings.vadSilence,
    });
    this.#inbound = new Inbound(call.clock, {
      audio: (pcm) => this.#onAudio(pcm),
      isInsideSound: () => this.#sounds.isInsideSound,
    });
    this.#update();
    if (call.parts.llm.greeting) this.#replies.say(call.parts.llm.greeting);
    line.onPacket((packet) => this.#onPacket(packet));
  }

  /** Stops talking, and commits whatever the caller had said. */
  close(): Promise<void> {
    this.#closed = true;
    return (this.#closing ??= this.#drain());
  }

  async #drain(): Promise<void> {
    this.#inbound.close();
    this.#turnAlarm.set(undefined);
    this.#floorAlarm.set(undefined);
    this.#replies.close();
    this.#keypad.finish();
    await Promise.race([this.#recognition.flush(), sleep(this.#call.clock, FLUSH_LIMIT)]);
    this.#recognition.close();
    this.#text.settleForInterim();
    const words = this.#text.take();
    if (words.length > 0) this.#commit(joinWords(words), 'hangup');
  }

  get #now(): Samples {
    return this.#call.clock.now();
  }

  #onPacket(packet: Packet): void {
    if (this.#closed) return;
    if (packet.kind === 'audio') this.#inbound.push(packet);
    else if (packet.kind === 'dtmf') this.#keypad.pressed(packet.digit);
    else if (packet.kind === 'text') this.#soon(() => this.#onText(packet.text));
    else if (packet.kind === 'played') this.#soon(() => this.#speaker.played(packet.id));
    else if (packet.kind === 'hangup') this.#soon(() => void this.close());
  }

  /** Whatever settles a promise runs from a timer, where the clock waits for what follows. */
  #soon(work: () => void): void {
    this.#call.clock.at(this.#now, work);
  }

  #onText(text: string): void {
    this.#replies.interrupt();
    this.#commit(text, 'unknown');
  }

  #onAudio(pcm: Int16Array): void {
    const sound = this.#keypad.isTone(pcm) ? new Int16Array(pcm.length) : pcm;
    this.#sounds.push(sound);
    this.#vad.push(sound);
    this.#recognition.push(pcm);
    if (this.#reaction()) this.#update();
  }

  #onVad({ kind, at }: VadEvent): void {
    if (this.#closed) return;
    if (kind === 'speech_started') {
      this.#speech = { start: at, aside: this.#replies.busy };
      this.#endpointer.speechStarted(this.#now);
      this.#interruption.speechStarted(this.#now);
    } else {
      this.#answerOwed ||= !this.#speech.aside && at - this.#speech.start >= LEAST_SPEECH;
      this.#endedOverReply = this.#speaker.status === 'playing';
      this.#endpointer.speechStopped(this.#now, this.#inbound.timeOf(at));
      this.#interruption.speechStopped(this.#now);
    }
    this.#call.emit({
      event: 'user_state_changed',
      to_state: kind === 'speech_started' ? 'speaking' : 'listening',
    });
    this.#update();
  }

  #onTranscript(transcript: Transcript): void {
    if (!this.#sounds.hasSoundIn(transcript) || !this.#text.add(transcript) || this.#closed) return;
    this.#interruption.wordsHeard(this.#now);
    if (transcript.kind === 'interim') this.#endpointer.interim(this.#now);
    else {
      const { scenario, parts } = this.#call;
      const endOfTurn = scenario.endpointing.turn_detector === 'scripted' ? parts.stt.endOfTurn() : 1;
      this.#endpointer.final(this.#now, this.#inbound.timeOf(transcript.end), endOfTurn);
      if (!this.#isBackchannel(this.#text.wordCount)) this.#soon(() => this.#yield());
    }
    this.#update();
  }

  #isBackchannel(words: number): boolean {
    const overReply = this.#endedOverReply || this.#speaker.status === 'playing';
    return overReply && !this.#interruption.isEnough(words);
  }

  #reaction(): 'pause' | 'stop' | undefined {
    if (this.#speaker.status !== 'playing') return undefined;
    return this.#interruption.reaction(this.#now, this.#vad, this.#text.wordCount);
  }

  #yield(): void {
    this.#answerOwed = true;
    this.#endedOverReply = false;
    this.#replies.interrupt();
    this.#update();
  }

  #endTurn(): void {
    if (this.#inbound.stalled) return this.#turnAlarm.set(this.#now + FRAME_SAMPLES);
    const { reason, givesUp } = this.#endpointer.due!;
    if (givesUp) this.#text.settleForInterim();
    const words = this.#text.take();
    if (words.length > 0 && !this.#isBackchannel(words.length)) {
      this.#replies.interrupt();
      this.#interruption.turnEnded();
      this.#commit(joinWords(words), reason);
    } else if (this.#answerOwed && !this.#replies.busy && this.#reprompts++ < MAX_REPROMPTS) {
      this.#replies.say(REPROMPT);
    }
    this.#answerOwed = this.#endedOverReply = false;
    this.#speech.aside = true;
    this.#endpointer.ended(this.#now, this.#text.hasInterim);
    this.#update();
  }

  #commit(transcript: string, reason: CommitReason): void {
    this.#call.emit({ event: 'turn_committed', transcript, reason });
    this.#reprompts = 0;
    if (!this.#closed) this.#replies.answer(transcript);
    this.#update();
  }

  /** When the speaker next has something to do. */
  #floorChangesAt(): Samples | undefined {
    const { status } = this.#speaker;
    if (status === 'paused') return this.#interruption.resumesAt;
    if (status === 'ready') return this.#text.hasFinal ? undefined : this.#interruption.mayBeginAt;
    return this.#reaction() ? 0 : undefined;
  }

  #takeFloor(): void {
    const { status } = this.#speaker;
    if (status === 'ready') this.#speaker.begin();
    else if (status === 'paused') this.#speaker.resume();
    else if (this.#reaction() === 'pause') this.#speaker.pause();
    else if (this.#reaction() === 'stop') this.#yield();
    this.#update();
  }

  #state(): AgentState {
    const { status } = this.#speaker;
    if (status === 'playing') return 'speaking';
    return this.#replies.busy && status !== 'paused' ? 'thinking' : 'listening';
  }

  #update(): void {
    if (this.#closed) return;
    this.#turnAlarm.set(this.#endpointer.due?.at);
    this.#floorAlarm.set(this.#floorChangesAt());
    this.#call.emit({ event: 'agent_state_changed', to_state: this.#state() });
  }
}
