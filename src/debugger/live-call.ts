import type { CaseResult } from '../artifact/run.ts';
import { Inputs } from '../call/inputs.ts';
import { renderLine } from '../call/render.ts';
import { emptyResult, storedTrace } from '../call/result.ts';
import { runCase } from '../call/run-case.ts';
import { Scrubber } from '../artifact/scrub.ts';
import type { CallerPolicy } from '../caller/policy.ts';
import type { RenderedTurn } from '../caller/script.ts';
import { toMs } from '../clock/samples.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Connection } from '../contracts/transport.ts';
import { configError } from '../errors/errors.ts';
import { grade } from '../grading/grade.ts';
import type { Case } from '../scenario/case.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import { historyOf } from './history.ts';
import type { Snapshot } from './protocol.ts';

export interface CallJob {
  readonly testCase: Case;
  readonly clock?: 'wall';
  readonly text: boolean;
}

export type ToCall =
  | { readonly kind: 'open'; readonly job: CallJob }
  | { readonly kind: 'say'; readonly turns: readonly Turn[] }
  | { readonly kind: 'look' | 'hang_up' };

export type FromCall =
  | { readonly kind: 'turn'; readonly turn: number }
  | { readonly kind: 'log'; readonly text: string }
  | { readonly kind: 'looked' | 'settled' | 'over'; readonly snapshot: Snapshot };

/** A call whose script is written as it goes. Between lines a virtual clock stands still. */
export class LiveCall implements CallerPolicy {
  readonly #job: CallJob;
  readonly #send: (message: FromCall) => void;
  readonly #interrupted = new AbortController();
  #call: HostedCall | undefined;
  #connection: Connection | undefined;
  readonly #lines: RenderedTurn[] = [];
  #taken = 0;
  /** Set while the call waits for its next line. */
  #goOn: (() => void) | undefined;
  #isHangingUp = false;

  constructor(job: CallJob, send: (message: FromCall) => void) {
    this.#job = job;
    this.#send = send;
    const onLog = ({ text }: { text: string }) => send({ kind: 'log', text });
    void runCase(job.testCase, {
      clock: job.clock,
      policy: (call) => {
        this.#call = call;
        return this;
      },
      signal: this.#interrupted.signal,
      onLog,
    }).then(({ result }) =>
      send({
        kind: 'over',
        snapshot: this.#snapshot(this.#connection ? result : { ...result, turns: [], checks: [] }),
      }),
    );
  }

  begin(connection: Connection): void {
    const call = this.#call!;
    this.#connection = connection;
    if (this.#job.text && !connection.takesText) {
      throw configError(
        'this agent has no text input that audiosim can reach: start the session without --text',
      );
    }
    call.trace.onEntry((entry) => {
      if (entry.kind !== 'note' || entry.note.note !== 'line') return;
      const { turn } = entry.note;
      this.#send({ kind: 'turn', turn });
      const text = this.#job.text && this.#lines[turn - 1]?.line.say;
      if (text) call.clock.at(entry.at, () => connection.line.send({ kind: 'text', text }));
    });
  }

  next(isAnswered: boolean): RenderedTurn | 'wait' | 'hang_up' {
    if (this.#taken < this.#lines.length) return this.#lines[this.#taken++]!;
    if (isAnswered && this.#isHangingUp) return 'hang_up';
    if (!isAnswered || this.#goOn) return 'wait';
    void this.#call!.clock.hold('the next line', new Promise<void>((resolve) => (this.#goOn = resolve)));
    this.#send({ kind: 'settled', snapshot: this.#snapshot(this.#resultSoFar()) });
    return 'wait';
  }

  take(message: Exclude<ToCall, { kind: 'open' }>): void {
    if (message.kind === 'say') {
      this.#add(message.turns).catch((error: unknown) => this.#call?.fail(error));
    } else if (message.kind === 'look') {
      if (this.#connection) this.#send({ kind: 'looked', snapshot: this.#snapshot(this.#resultSoFar()) });
    } else {
      this.#isHangingUp = true;
      if (this.#goOn) this.#goOn();
      else this.#interrupted.abort();
    }
  }

  async #add(turns: readonly Turn[]): Promise<void> {
    const [call, lines] = [this.#call!, this.#lines];
    const context = {
      caller: call.scenario.caller,
      inputs: new Inputs(this.#job.testCase),
      random: call.random,
    };
    const rendered: RenderedTurn[] = [];
    for (const line of turns) {
      const turn = lines.length + rendered.length + 1;
      // A typed line takes its place in the script, and makes no sound.
      rendered.push({
        ...(await renderLine(this.#job.text ? { ...line, say: undefined } : line, turn, context)),
        line,
      });
    }
    lines.push(...rendered);
    for (const { turn, line } of rendered) call.trace.note({ note: 'line_planned', turn, script: line });
    this.#goOn?.();
    this.#goOn = undefined;
  }

  #resultSoFar(): CaseResult {
    const [call, connection] = [this.#call!, this.#connection!];
    const { entries } = call.trace;
    const { warnings: _premature, ...graded } = grade({
      expected: call.scenario,
      entries,
      observes: connection.observes,
      state: undefined,
      endedBy: null,
    });
    return {
      ...emptyResult(this.#job.testCase, call.plan),
      ...graded,
      ...storedTrace(entries),
      simulated_ms: toMs(call.clock.now()),
    };
  }

  #snapshot(result: CaseResult): Snapshot {
    const snapshot = {
      result: this.#job.text ? withoutHearing(result) : result,
      ...historyOf(this.#call?.trace.entries ?? []),
    };
    return new Scrubber(this.#job.testCase.root).data(snapshot);
  }
}

/** Nothing was heard, so there is no verdict and no check to show. */
function withoutHearing(result: CaseResult): CaseResult {
  const turns = result.turns.map((turn) => ({
    ...turn,
    heard: [],
    transcribed: [],
    verdict: null,
    wer: null,
    cer: null,
    edits: [],
  }));
  return { ...result, turns, checks: [], status: result.error ? 'errored' : 'passed' };
}
