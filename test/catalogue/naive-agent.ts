import { type AgentContext, defineAgent } from '../../src/agents/define.ts';
import { fromMs } from '../../src/clock/samples.ts';
import type { LlmReply, ToolOutcome } from '../../src/contracts/parts.ts';

/** What is wrong with it, on top of being a first attempt. */
export type Flaw =
  | 'needs the VAD'
  | 'attaches late'
  | 'is deaf while it speaks'
  | 'never clears its audio'
  | 'prompts when idle'
  | 'keeps a late result for the next turn'
  | 'confirms at once'
  | 'passes the call on'
  | 'acts on a preflight transcript'
  | 'answers in text';

/**
 * The agent that anyone writes first. It joins every final, commits once the VAD has been quiet for a moment,
 * and stops for good at any sound.
 */
export function naiveAgent(flaw?: Flaw) {
  return defineAgent((context) => {
    const agent = new Naive(context, flaw);
    return { observes: ['transcripts', 'commits', 'states', 'tools'], stop: () => agent.stop() };
  });
}

class Naive {
  readonly #context: AgentContext;
  readonly #flaw: Flaw | undefined;
  readonly #finals: string[] = [];
  readonly #ears;
  #callerSpeaks = false;
  #soundHeard = false;
  #speaking = false;
  #over = false;
  #marks = 0;
  #changes = 0;
  #kept = '';

  constructor(context: AgentContext, flaw: Flaw | undefined) {
    const { line, stt, vad, clock, emit } = context;
    this.#context = context;
    this.#flaw = flaw;
    this.#ears = stt.open((event) => {
      if (flaw === 'acts on a preflight transcript' && 'isEager' in event) void this.#answer(event.text);
      if (event.kind !== 'final' || event.text === '') return;
      if (flaw === 'needs the VAD' && !this.#soundHeard) return;
      this.#finals.push(event.text);
      void this.#commitSoon();
    });
    const detector = vad.open(
      ({ kind }) => {
        this.#callerSpeaks = kind === 'speech_started';
        this.#soundHeard = true;
        if (this.#callerSpeaks) void this.#interrupt();
        void this.#commitSoon();
      },
      { onset: fromMs(flaw === 'needs the VAD' ? 300 : 50) },
    );
    line.onPacket((packet) => {
      if (packet.kind === 'dtmf') emit({ event: 'dtmf_received', digit: packet.digit });
      if (packet.kind === 'played' && packet.id === this.#marks) this.#setSpeaking(false);
      if (packet.kind !== 'audio' || (flaw === 'attaches late' && clock.now() < fromMs(600))) return;
      detector.push(packet.pcm);
      const isDeaf = flaw === 'is deaf while it speaks' && this.#speaking;
      this.#ears.push(isDeaf ? new Int16Array(packet.pcm.length) : packet.pcm, packet.rateHz);
    });
    this.#setSpeaking(false);
  }

  stop(): void {
    this.#over = true;
    this.#ears.close();
  }

  #setSpeaking(speaking: boolean): void {
    this.#speaking = speaking;
    this.#context.emit({ event: 'agent_state_changed', to_state: speaking ? 'speaking' : 'listening' });
  }

  async #interrupt(): Promise<void> {
    if (!this.#speaking) return;
    await this.#context.sleep(300);
    this.#context.emit({ event: 'agent_interrupted' });
    if (this.#flaw !== 'never clears its audio') this.#context.line.send({ kind: 'clear' });
    this.#setSpeaking(false);
  }

  async #commitSoon(): Promise<void> {
    const change = ++this.#changes;
    await this.#context.sleep(300);
    if (change !== this.#changes || this.#callerSpeaks || this.#finals.length === 0 || this.#over) return;
    const transcript = this.#finals.splice(0).join(' ');
    this.#soundHeard = false;
    this.#context.emit({ event: 'turn_committed', transcript, reason: 'silence' });
    await this.#answer(transcript);
  }

  async #answer(heard: string, outcomes: ToolOutcome[] = []): Promise<void> {
    const { llm, tools, emit, sleep } = this.#context;
    const { text, call } = await llm.respond({ heard, outcomes }).catch((): LlmReply => ({ text: '' }));
    if (this.#flaw === 'keeps a late result for the next turn' && outcomes.length > 0) this.#kept = text;
    else if (text) await this.#say(`${this.#kept} ${text}`.trim());
    if (!call) return;

    if (this.#flaw === 'confirms at once') await this.#say('Your tickets are reserved.');
    if (this.#flaw === 'prompts when idle') void sleep(5000).then(() => this.#say('Are you still there?'));
    for (let round = 0; this.#flaw === 'passes the call on' && round < 10; round++) {
      const [from_agent, to_agent] = round % 2 ? ['billing', 'sales'] : ['sales', 'billing'];
      emit({ event: 'agent_handoff', from_agent, to_agent });
    }
    await this.#answer(heard, [...outcomes, { result: await tools.call(call) }]);
  }

  async #say(text: string): Promise<void> {
    const { tts, line, emit } = this.#context;
    if (this.#flaw === 'answers in text')
      return emit({ event: 'transcript_final', role: 'agent', transcript: text });
    const speech = await tts.say(text).catch(() => undefined);
    if (!speech || this.#over) return;
    this.#setSpeaking(true);
    line.send({ kind: 'audio', pcm: speech.pcm, rateHz: 16_000 });
    line.send({ kind: 'mark', id: ++this.#marks });
  }
}
