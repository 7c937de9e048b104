import { CALLER_HOLD } from '../../contracts/chat-model.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Turn } from '../../scenario/schema/turn.ts';
import { sentText } from '../../scenario/speech.ts';
import type { LineOrigin } from '../../trace/notes.ts';
import { type Exchange, Exchanges } from '../exchanges.ts';
import type { CallerPolicy, PolicyContext } from '../policy.ts';
import type { RenderedTurn } from '../script.ts';

export interface Response {
  readonly line: Turn;
  readonly origin: LineOrigin;
}

/** Asked once the agent has finished. With no response, the caller goes on with `scripted`, or hangs up. */
export type Respond = (
  exchanges: readonly Exchange[],
  next: { readonly scripted: Turn | undefined; readonly turn: number },
) => Response | undefined | Promise<Response | undefined>;

/** A script with lines put in between and after. They are numbered in the order that they are played. */
export class ResponsivePolicy implements CallerPolicy {
  readonly #call: HostedCall;
  readonly #context: PolicyContext;
  readonly #respond: Respond;
  readonly #script: RenderedTurn[];
  readonly #planned: Turn[] = [];
  readonly #exchanges: Exchanges;
  #next: RenderedTurn | 'wait' | 'hang_up' | undefined;

  constructor(call: HostedCall, script: readonly RenderedTurn[], context: PolicyContext, respond: Respond) {
    this.#call = call;
    this.#context = context;
    this.#respond = respond;
    this.#script = [...script];
    const { trace, scenario } = call;
    trace.note({ note: 'caller_facts', facts: scenario.caller.facts });
    this.#exchanges = new Exchanges(trace, context.agent, (turn) => {
      const line = this.#planned[turn - 1]!;
      return line.dtmf?.digits ?? sentText(line);
    });
    // The lines that the call never came to still have to fail.
    trace.onEntry((entry) => {
      if (entry.kind === 'note' && entry.note.note === 'hung_up')
        for (const line of this.#script.splice(0)) this.#plan(line);
    });
  }

  next(isAnswered: boolean): RenderedTurn | 'wait' | 'hang_up' {
    const next = this.#next;
    if (typeof next === 'object') this.#next = undefined;
    if (next) return next;
    const [scripted] = this.#script;
    // A barge-in cannot wait for the end of the reply.
    if (scripted && scripted.line.start.after !== 'agent_done') return this.#plan(this.#script.shift()!);
    if (!isAnswered) return 'wait';

    const turn = this.#planned.length + 1;
    const response = this.#respond(this.#exchanges.all, { scripted: scripted?.line, turn });
    if (!response) return scripted ? this.#plan(this.#script.shift()!) : (this.#next = 'hang_up');
    this.#next = 'wait';
    this.#call.clock
      .hold(CALLER_HOLD, this.#prepare(response, turn))
      .catch((error: unknown) => this.#call.fail(error));
    return 'wait';
  }

  async #prepare(coming: ReturnType<Respond>, turn: number): Promise<void> {
    const response = await coming;
    const rendered = response && (await this.#context.render(response.line, turn));
    // In real time, the agent may have hung up meanwhile.
    if (this.#call.trace.entries.some((entry) => entry.kind === 'note' && entry.note.note === 'hung_up'))
      return;
    this.#next = rendered ? this.#plan({ ...rendered, isUnscripted: true }, response.origin) : 'hang_up';
  }

  #plan(rendered: RenderedTurn, origin?: LineOrigin): RenderedTurn {
    const turn = this.#planned.push(rendered.line);
    this.#call.trace.note({ note: 'line_planned', turn, script: rendered.line, origin });
    return { ...rendered, turn };
  }
}
