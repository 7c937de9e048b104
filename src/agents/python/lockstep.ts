import { Alarm } from '../../clock/alarm.ts';
import type { Clock } from '../../clock/clock.ts';
import { nextTurn } from '../../clock/real.ts';
import { AudiosimError, messageOf } from '../../errors/errors.ts';
import type { Handlers, Message, Step, ToPython } from './protocol.ts';

interface Question {
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/**
 * Keeps Python on the call's clock. Messages posted at one instant go over as a step, and a virtual
 * clock is held until Python has nothing left to do. It then names its next timer, and is woken for it.
 */
export class Lockstep {
  handlers: Partial<Handlers> = {};
  readonly #clock: Clock;
  readonly #send: (envelope: ToPython) => void;
  readonly #fail: (error: unknown) => void;
  readonly #questions = new Map<number, Question>();
  #asked = 0;
  #outbox: Message[] = [];
  #isRunning = false;
  #stepEnded: (() => void) | undefined;
  readonly #alarm: Alarm;
  #closedBy: Error | undefined;

  constructor(clock: Clock, send: (envelope: ToPython) => void, fail: (error: unknown) => void) {
    this.#clock = clock;
    this.#send = send;
    this.#fail = fail;
    this.#alarm = new Alarm(clock, () => this.#wake());
  }

  /** Whether Python may be running. On the virtual clock it runs only during a step. */
  get isBusy(): boolean {
    return !this.#closedBy && (this.#clock.kind === 'wall' || this.#stepEnded !== undefined);
  }

  post(message: Message): void {
    this.#outbox.push(message);
    this.#wake();
  }

  ask<Answer>(op: string, fields?: object): Promise<Answer> {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    const id = ++this.#asked;
    this.post({ op, id, ...fields });
    return new Promise<unknown>((resolve, reject) =>
      this.#questions.set(id, { resolve, reject }),
    ) as Promise<Answer>;
  }

  onStep({ messages, next }: Step): void {
    for (const message of messages) {
      if (this.#closedBy) return;
      this.#handle(message);
    }
    this.#alarm.set(next ?? undefined);
    this.#endStep();
  }

  /** Python will say no more. */
  close(why: Error): void {
    this.#closedBy ??= why;
    this.#alarm.set(undefined);
    this.#endStep();
    for (const question of this.#questions.values()) question.reject(why);
    this.#questions.clear();
  }

  #endStep(): void {
    this.#stepEnded?.();
    this.#stepEnded = undefined;
  }

  #wake(): void {
    if (this.#isRunning || this.#closedBy) return;
    this.#isRunning = true;
    void this.#clock.hold('the Python agent', this.#run());
  }

  async #run(): Promise<void> {
    await nextTurn();
    while (!this.#closedBy) {
      this.#send({ kind: 'step', now: this.#clock.now(), messages: this.#outbox.splice(0) });
      if (this.#clock.kind === 'wall') break;
      await new Promise<void>((resolve) => (this.#stepEnded = resolve));
      // Answers that take no time go back in one step.
      await nextTurn();
      if (this.#outbox.length === 0) break;
    }
    this.#isRunning = false;
  }

  #handle(message: Message): void {
    const { op, id } = message;
    if (op === 'answer') {
      const question = this.#questions.get(id!);
      this.#questions.delete(id!);
      if (typeof message.error === 'string') question?.reject(new Error(message.error));
      else question?.resolve(message.value);
      return;
    }
    try {
      const result = (this.handlers as Record<string, (fields: Message) => unknown>)[op]!(message);
      if (id !== undefined) void this.#answer(id, result);
    } catch (error) {
      this.#fail(error);
    }
  }

  async #answer(id: number, result: unknown): Promise<void> {
    try {
      this.post({ op: 'answer', id, value: await result });
    } catch (error) {
      if (error instanceof AudiosimError) this.#fail(error);
      else this.post({ op: 'answer', id, error: messageOf(error) });
    }
  }
}
