import { dirname } from 'node:path';
import { checkedCasesFrom } from '../call/load.ts';
import { planOf } from '../call/plan.ts';
import { toMs } from '../clock/samples.ts';
import { configError } from '../errors/errors.ts';
import { portablePath } from '../files/paths.ts';
import { type Case, scenarioOf } from '../scenario/case.ts';
import type { Mapping } from '../scenario/merge.ts';
import { remarksOnMove } from '../scenario/move-commands.ts';
import { readDuration } from '../scenario/duration.ts';
import { movedTo, writeScenarioFile } from '../scenario/write.ts';
import { transportNamed } from '../transports/table.ts';
import { CallProcess } from './call-process.ts';
import type { Saying, SessionOptions, View } from './protocol.ts';
import { conversationAsScenario } from './saving.ts';
import { caseToDebug, linesOf } from './setting-up.ts';

interface Conversation {
  readonly testCase: Case;
  readonly call: CallProcess;
  /** What has been said, as a scenario would have it. */
  readonly lines: Mapping[];
}

/** One conversation after another with the same agent, in the same mode. */
export class Session {
  readonly idleMs: number;
  readonly #options: SessionOptions;
  readonly #saved = new Set<string>();
  #current: Conversation | undefined;
  #isSaying = false;

  constructor(options: SessionOptions) {
    const idle = readDuration(options.idle);
    if (typeof idle === 'string' || idle === 0)
      throw configError(`--idle ${idle || 'must be longer than 0'}`);
    this.idleMs = toMs(idle);
    this.#options = options;
  }

  /** The files are read first, so that a slip in them leaves the call that is open alone. */
  async restart(): Promise<View> {
    const { clock, text, transport } = this.#options;
    const testCase = caseToDebug(this.#options);
    transportNamed(transport).preflight?.();
    await this.#current?.call.end();
    const call = new CallProcess({ testCase, clock, text });
    this.#current = { testCase, call, lines: [] };
    await call.settled();
    return this.look();
  }

  async say(saying: Saying): Promise<View> {
    const { testCase, call, lines } = this.#conversation;
    if (this.#isSaying)
      throw configError('the agent is still answering the line before: wait for that say to return');
    if (call.isOver)
      throw configError('the call is over: save it, or begin another with audiosim debug restart');
    const turns = linesOf(saying, this.#options.text);
    const [checked] = checkedCasesFrom({ ...testCase.written, turns }, { ...testCase, shownAs: 'debug say' });
    this.#isSaying = true;
    lines.push(...turns);
    await call.say(scenarioOf(checked!).turns).finally(() => (this.#isSaying = false));
    return this.look();
  }

  async save(file: string): Promise<View> {
    const { testCase, lines } = this.#conversation;
    if (file === testCase.file && !this.#saved.has(file)) {
      throw configError(
        `${portablePath(this.#options.cwd, file)}  gave this session its settings, and its scenarios would be lost: name another file`,
      );
    }
    const view = await this.look();
    if (view.result.turns.length === 0)
      throw configError('nothing has been said yet: use audiosim debug say first');
    const scenario = conversationAsScenario(testCase, lines, view.result, this.#options.text);
    writeScenarioFile(
      file,
      movedTo(file, scenario, testCase.dir),
      remarksOnMove(scenario, testCase.dir, dirname(file)),
    );
    this.#saved.add(file);
    return view;
  }

  async stop(): Promise<View> {
    await this.#current?.call.end();
    return this.look();
  }

  async look(): Promise<View> {
    const { testCase, call, lines } = this.#conversation;
    const { cwd, transport, text, idle } = this.#options;
    const { result, ...rest } = await call.look();
    return {
      ...rest,
      result: { ...result, scenario: { ...testCase.written, turns: lines } },
      logs: call.logs,
      status: {
        pid: process.pid,
        agent: planOf(testCase).agent.name,
        settings: testCase.file === undefined ? null : portablePath(cwd, testCase.file),
        transport,
        mode: text ? 'text' : 'audio',
        call: call.isOver ? 'ended' : 'open',
        turns: lines.length,
        idle_limit: idle,
      },
    };
  }

  get #conversation(): Conversation {
    if (!this.#current) throw configError('the session is still starting: try again');
    return this.#current;
  }
}
